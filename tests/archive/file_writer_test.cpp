#include "server/archive/file_writer.hpp"

#include <sys/resource.h>

#include <fstream>
#include <future>

#include "server/archive/new_file.hpp"
#include "server/archive/recording_file.hpp"
#include "server/archive/terrain_shelf.hpp"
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
    std::filesystem::path file = folder.path() / "recordings" / "yard.ffr";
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

void check_lacks_start(const std::filesystem::path& file, std::uint64_t kept, std::uint64_t end) {
    const auto recording = must(archive::open_recording(file));
    CHECK(recording.truncated());
    CHECK(std::ranges::equal(recording.gaps(), std::array{recording::TickRange{0, kept}}));
    CHECK(must(verify(recording, recording.scene())).ticks == end - kept);
    CHECK(must(recording::last_state(recording)).world.tick == end);
}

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
    std::filesystem::create_directory(studio.file.parent_path());
    studio.folder.write("recordings/yard.ffr", "precious");
    studio.folder.write("recordings/yard-2.ffr", "also precious");
    studio.play(10);
    studio.finish();
    CHECK(contents_of(studio.file) == "precious");
    CHECK(contents_of(studio.file.parent_path() / "yard-2.ffr") == "also precious");
    CHECK(must(archive::open_recording(studio.file.parent_path() / "yard-3.ffr")).ticks().end ==
          10);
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
    check_lacks_start(studio.file, 300, 360);
}

TEST_CASE("a deleted folder is made again, and the new file does not pass for the whole match") {
    Studio studio;
    studio.play(60);
    std::filesystem::remove_all(studio.file.parent_path());
    studio.play(300);
    studio.finish();
    check_lacks_start(studio.file, 300, 360);
    REQUIRE(studio.errors.size() == 1);
    CHECK(studio.errors[0].find("deleted") != std::string::npos);
}

TEST_CASE("a file that someone empties is followed by a new one") {
    Studio studio;
    studio.play(290);
    std::filesystem::resize_file(studio.file, 0);
    studio.play(70);
    studio.finish();
    CHECK(std::filesystem::file_size(studio.file) == 0);
    check_lacks_start(studio.file.parent_path() / "yard-2.ffr", 300, 360);
}

TEST_CASE("a file that has had to give up its descriptor stays locked and is written in full") {
    rlimit before{};
    getrlimit(RLIMIT_NOFILE, &before);
    const rlimit low{archive::reserved_descriptors, before.rlim_max};
    const auto open_files = [] {
        return std::distance(std::filesystem::directory_iterator{"/proc/self/fd"}, {});
    };
    Studio studio;
    const auto at_first = open_files();
    setrlimit(RLIMIT_NOFILE, &low);
    studio.play(100);
    CHECK(open_files() == at_first);
    CHECK(archive::is_being_written(studio.file));
    studio.finish();
    setrlimit(RLIMIT_NOFILE, &before);
    CHECK_FALSE(archive::is_being_written(studio.file));
    CHECK_FALSE(must(archive::open_recording(studio.file)).truncated());
}

TEST_CASE("a recording that is cut or overwritten while it is open gives an error") {
    Studio studio;
    studio.play(100);
    studio.finish();
    const auto recording = must(archive::open_recording(studio.file));
    const auto size = std::filesystem::file_size(studio.file);
    std::ofstream{studio.file} << std::string(size, 'x');
    CHECK(refusal(verify(recording, recording.scene())).starts_with("the file has changed"));
    std::filesystem::resize_file(studio.file, 0);
    CHECK(refusal(recording.ticks_around(50)).starts_with("the file has become shorter"));
}

TEST_CASE("recordings on one level share its tree, and damage to a copy of it is still found") {
    Studio studio;
    studio.play(10);
    studio.finish();
    archive::TerrainShelf shelf{1};
    const auto first = must(archive::open_recording(studio.file, {shelf.finder()}));
    const auto second = must(archive::open_recording(studio.file, {shelf.finder()}));
    CHECK(first.scene().tree != nullptr);
    CHECK(first.scene().tree == second.scene().tree);
    CHECK(must(archive::open_recording(studio.file, {recording::level_alone})).scene().tree ==
          nullptr);

    std::string bytes = contents_of(studio.file);
    bytes.at(bytes.find("LEVL") + 40) ^= 1;
    const auto spoilt = studio.folder.write("spoilt.ffr", bytes);
    CHECK(refusal(archive::open_recording(spoilt, {shelf.finder()})).find("the level") !=
          std::string::npos);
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
    const auto blocker = writer.create(folder.write("no folder", "") / "a.ffr");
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
