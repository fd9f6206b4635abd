#include "server/archive/file_writer.hpp"

#include <sys/resource.h>

#include <future>

#include "server/archive/new_file.hpp"
#include "server/archive/recording_file.hpp"
#include "tests/recording/match.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

using archive::FileWriter;

/// While it lives, no file of this process grows past the size: a full disk, without filling one.
class DiskLimit {
public:
    explicit DiskLimit(std::uintmax_t bytes) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~DiskLimit() { setrlimit(RLIMIT_FSIZE, &before_); }

private:
    rlimit before_{};
};

/// One player, recorded through a writer.
struct Studio {
    TempFolder folder;
    std::filesystem::path file = folder.path() / "yard.ffr";
    std::vector<std::string> errors;
    FileWriter writer{{.on_error = [this](const std::string& text) { errors.push_back(text); }}};
    std::unique_ptr<recording::Sink> sink = writer.create(file);
    std::optional<RecordedMatch> match;

    void play(std::uint64_t ticks) {
        if (!match) {
            match.emplace(*sink, flat_scene()).join(Vec3{});
        }
        match->play(ticks, circling);
        writer.flush();
    }

    void finish() {
        match->finish();
        match.reset();
        sink.reset();
        writer.flush();
    }
};

}  // namespace

TEST_CASE("a recording can be read while it is written, and is whole once it is finished") {
    Studio studio;
    studio.play(100);
    CHECK(must(archive::open_recording(studio.file)).ticks().end == 90);
    CHECK(must(archive::outline_recording(studio.file)).description.session == "yard");
    CHECK_FALSE(must(archive::outline_recording(studio.file)).closed);
    CHECK(archive::is_being_written(studio.file));
    studio.finish();
    CHECK_FALSE(archive::is_being_written(studio.file));
    CHECK(must(archive::outline_recording(studio.file)).closed);
    const auto recording = must(archive::open_recording(studio.file));
    CHECK_FALSE(recording.truncated());
    CHECK(must(verify(recording, recording.scene())).ticks == 100);
    CHECK(studio.writer.counts().bytes_written == std::filesystem::file_size(studio.file));
    CHECK(studio.writer.counts().errors == 0);
}

TEST_CASE("an existing file is never overwritten") {
    Studio studio;
    studio.folder.write("yard.ffr", "precious");
    studio.folder.write("yard-2.ffr", "also precious");
    studio.play(10);
    studio.finish();
    CHECK(contents_of(studio.file) == "precious");
    CHECK(contents_of(studio.folder.path() / "yard-2.ffr") == "also precious");
    CHECK(must(archive::open_recording(studio.folder.path() / "yard-3.ffr")).ticks().end == 10);
}

TEST_CASE("a full disk is reported once and counted, and recording goes on when there is room") {
    Studio studio;
    studio.play(60);
    {
        const DiskLimit full{std::filesystem::file_size(studio.file) + 50};
        studio.play(300);
    }
    studio.play(300);
    studio.finish();

    CHECK(studio.errors == std::vector{studio.file.string() + ": cannot record: File too large"});
    // The first lost chunk and the keyframe at tick 300 failed. With them went 17 more chunks.
    CHECK(studio.writer.counts().errors == 2);
    CHECK(studio.writer.counts().chunks_dropped == 19);
    const auto recording = must(archive::open_recording(studio.file));
    CHECK(std::ranges::equal(recording.gaps(), std::array{recording::TickRange{60, 600}}));
    CHECK(must(verify(recording, recording.scene())).ticks == 120);
}

TEST_CASE("a disk that is full from the start leaves no stub, and takes the file later") {
    Studio studio;
    {
        const DiskLimit full{20};
        studio.play(60);
    }
    CHECK_FALSE(std::filesystem::exists(studio.file));
    studio.play(300);
    studio.finish();
    CHECK(must(archive::open_recording(studio.file)).ticks() == recording::TickRange{300, 360});
}

TEST_CASE("a stalled disk holds up no tick, and takes a bounded amount of memory") {
    const TempFolder folder;
    std::promise<void> stalled;
    std::promise<void> released;
    std::once_flag once;
    FileWriter writer{{.on_error = [&](const std::string& /*text*/) {
        std::call_once(once, [&] {
            stalled.set_value();
            released.get_future().wait();
        });
    }}};
    const std::vector<std::uint8_t> chunk(archive::max_queued_bytes / 4);
    const auto level = std::make_shared<const std::vector<std::uint8_t>>();
    const auto blocker = writer.create(folder.path() / "missing" / "a.ffr");
    blocker->begin({}, level);
    blocker->write(chunk, true);
    stalled.get_future().wait();

    const auto sink = writer.create(folder.path() / "b.ffr");
    sink->begin({}, level);
    for (int i = 0; i < 10; ++i) {
        sink->write(chunk, i == 0);
    }
    released.set_value();
    writer.flush();
    sink->write(chunk, false);
    sink->write(chunk, true);
    writer.flush();
    CHECK(std::filesystem::file_size(folder.path() / "b.ffr") == 5 * chunk.size());
    CHECK(writer.counts().errors == 2);
}

TEST_CASE("a path that is no recording is named, with the cause") {
    const TempFolder folder;
    const std::string root = folder.path().string();
    CHECK(refusal(archive::open_recording(root)) == root + ": this is a folder, not a recording");
    CHECK(refusal(archive::open_recording(root + "/a")) ==
          root + "/a: cannot read it: No such file or directory");
    CHECK(refusal(archive::open_recording(folder.write("b", ""))) ==
          root + "/b: the file is empty");
}

}  // namespace footfall::test
