#include "tools/lib/io/files.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <unistd.h>

#include "tests/support/files.hpp"
#include "tools/lib/io/output_file.hpp"
#include "tools/lib/io/toml/toml.hpp"

namespace footfall {
namespace {

namespace fs = std::filesystem;

std::string toml_error(const std::string& text) {
    const Result<toml::table> table = io::parse_toml(text, "a.toml");
    return table ? "no error" : table.error().message;
}

std::string repeated(std::string_view part, std::size_t times) {
    std::string text;
    while (times-- > 0) {
        text += part;
    }
    return text;
}

TEST_CASE("a file is read up to its limit and refused past it") {
    const test::TempFolder folder;
    const fs::path file = folder.write("five", "12345");
    CHECK(io::read_file(file, 5) == "12345");
    CHECK(io::read_file(file, 4).error().message ==
          file.string() + ": the file is larger than the limit of 4 bytes");
    CHECK_FALSE(io::read_file("/dev/zero", 100'000));
}

TEST_CASE("a file that cannot be read is named with the cause") {
    const test::TempFolder folder;
    const std::string path = folder.path().string();
    CHECK(io::read_file(path + "/x", 9).error().message ==
          path + "/x: cannot read it: No such file or directory");
    CHECK(io::read_file(path, 9).error().message == path + ": cannot read it: Is a directory");
}

TEST_CASE("writing makes folders, keeps links and permissions, and leaves no draft") {
    const test::TempFolder folder;
    const fs::path file = folder.path() / "new" / "file";
    REQUIRE(io::write_file(file, "first"));
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(file, folder.path() / "link");
    REQUIRE(io::write_file(folder.path() / "link", "2nd"));

    CHECK(test::contents_of(file) == "2nd");
    CHECK(fs::is_symlink(folder.path() / "link"));
    CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(std::distance(fs::directory_iterator{file.parent_path()}, {}) == 1);
}

TEST_CASE("a file has no name until it is whole, so a killed process leaves nothing") {
    const test::TempFolder folder;
    const int probe = open(folder.path().c_str(), O_TMPFILE | O_WRONLY, 0600);
    if (probe < 0) {
        test::skip("the temporary folder's file system has no unnamed files");
        return;
    }
    close(probe);
    const auto file = io::OutputFile::open(folder.path() / "a", io::IfExists::refuse).value();
    file->write("text");
    CHECK(fs::is_empty(folder.path()));
    REQUIRE(file->commit());
    CHECK(test::contents_of(folder.path() / "a") == "text");
}

TEST_CASE("a full disk is an error") {
    CHECK(io::write_file("/dev/full", "x").error().message ==
          "/dev/full: cannot write it: No space left on device");
}

TEST_CASE("a TOML error gives the file, line and column") {
    CHECK(toml_error("a = 1\nb = ?\n").starts_with("a.toml:2:5: "));
}

TEST_CASE("a decimal comma is named") {
    CHECK(toml_error("height = 1,5").ends_with(R"("1,5" has a decimal comma; write 1.5)"));
    CHECK(toml_error("a = { height = 1,25 }").ends_with("write 1.25"));
    CHECK(toml_error("ticks = 1,500").ends_with("write 1.500 or 1500"));
    CHECK(toml_error("position = [1,5]") == "no error");
    CHECK(toml_error("position = [1,5] ?").find("comma") == std::string::npos);
}

TEST_CASE("TOML that nests too deeply is refused") {
    const std::string refusal = "nested deeper than the limit of 32 levels";
    CHECK(toml_error("a = " + repeated("[", 32) + repeated("]", 32)) == "no error");
    CHECK(toml_error("a = " + repeated("[", 33)) == "a.toml:1:37: " + refusal);
    CHECK(toml_error(repeated("a.", 200'000) + "a = 1").ends_with(refusal));
    CHECK(toml_error("[" + repeated("\"a\" . ", 200'000) + "a]").ends_with(refusal));
    SUBCASE("but strings, comments and lists of reals do not count") {
        const std::string many = repeated("[.", 40);
        CHECK(toml_error("a = \"\\\"" + many + "\" # " + many + "\nb = '''\n" + many +
                         "''''\nc = [" + repeated("1.5, ", 40) + "]") == "no error");
    }
}

TEST_CASE("TOML that names too many tables is refused where it passes the limit") {
    // The "?" spares toml++ the work, and shows that the text has got as far as it.
    const std::string full =
        "?\n" + repeated("[[a.b]]\nc.d.e = [1.5, [2.5],\n{f = 3.5}]\n", 25'000);
    CHECK(toml_error(full).starts_with("a.toml:1:1: "));
    CHECK(
        toml_error(full + "[g]").starts_with("a.toml:75002:3: headers and dotted keys name more"));
}

TEST_CASE("the first unknown key is refused with its place") {
    const toml::table table = io::parse_toml("height = 1\nzeight = 2\naaa = 3", "a.toml").value();
    constexpr auto known = std::to_array<std::string_view>({"height"});
    CHECK(io::check_keys(table, known).error().message ==
          R"(a.toml:2:1: unknown key "zeight"; did you mean "height"?)");
}

TEST_CASE("a number is an integer or a finite real") {
    const toml::table table = io::parse_toml("a = 2\nb = nan\nc = '2'", "a.toml").value();
    CHECK(io::number_of(table.at("a"), "a") == 2.0);
    CHECK(io::number_of(table.at("b"), "b").error().message ==
          "a.toml:2:5: b must be finite, not nan");
    CHECK(io::number_of(table.at("c"), "c").error().message ==
          "a.toml:3:5: c must be a number, not a string");
}

}  // namespace
}  // namespace footfall
