#include <numeric>

#include <doctest/doctest.h>

#include "proto/transport/token.hpp"
#include "tests/serve/served.hpp"

namespace footfall::test {

TEST_CASE("keygen writes a private file and never overwrites one") {
    using std::filesystem::perms;
    const TempFolder folder;
    const std::string file = folder.path() / "footfall.key";
    CHECK(run_footfall({"keygen", "--out", file, "--if-missing"}).out.empty());
    const std::string key = contents_of(file);
    CHECK(transport::parse_key(key));
    CHECK(std::filesystem::status(file).permissions() == (perms::owner_read | perms::owner_write));
    CHECK(run_footfall({"keygen", "--out", file}).status == 2);
    CHECK(run_footfall({"keygen", "--out", file, "--if-missing"}).status == 0);
    CHECK(contents_of(file) == key);
    CHECK(run_footfall({"keygen"}).out != key);
    CHECK(run_footfall({"keygen", "--out", folder.path() / "missing" / "key"}).status == 2);
}

// Users keep these files, so no later version may drop a form.
TEST_CASE("a key file of Footfall 1.0 opens, in hex, in base64 or raw") {
    transport::Key key;
    std::iota(key.begin(), key.end(), 0);
    const std::string hex = "000102030405060708090a0b0c0d0e0f101112131415161718191A1B1C1D1E1F";
    const TempFolder folder;
    for (const std::string& contents :
         {hex + "\n", "\xEF\xBB\xBF" + hex + "\r\n", std::string{key.begin(), key.end()},
          std::string{"AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=\n"}}) {
        const std::string text =
            run_footfall({"token", "--key-file", folder.write("key", contents)}).out;
        const auto token =
            transport::read_token(std::vector<std::uint8_t>{text.begin(), text.end()});
        CHECK(open_token(token.value().sealed, key));
    }
}

TEST_CASE("a token goes through a link, and never over the key") {
    const TempFolder folder;
    const std::string key = folder.write("key", std::string(64, '7'));
    CHECK(run_footfall({"token", "--key-file", key, "--out", key}).status == 2);
    CHECK(contents_of(key) == std::string(64, '7'));

    std::filesystem::create_symlink(folder.write("token", ""), folder.path() / "link");
    CHECK(run_footfall({"token", "--out", folder.path() / "link"}).status == 0);
    CHECK(contents_of(folder.path() / "token").size() == transport::token_bytes);
}

TEST_CASE("a token on /dev/stdout follows what the file behind it already has") {
    Process shell{"sh",
                  {"-c", R"(printf before; "$0" token --out /dev/stdout)", built_path("footfall")}};
    const std::string out = shell.wait().out;
    CHECK(out.starts_with("before"));
    CHECK(out.size() == 6 + transport::token_bytes);
}

TEST_CASE("token mints what its flags say") {
    const TempFolder folder;
    const std::string key = run_footfall({"keygen"}).out;
    const std::string text =
        run_footfall({"token", "--key-file", folder.write("key", key), "--server",
                      "[2001:db8::1]:7", "--server", "192.0.2.1:8", "--session", "lobby", "--name",
                      "Zoë", "--role", "spectator", "--client-id", "18446744073709551615",
                      "--expires", "30"})
            .out;
    const auto token =
        transport::read_token(std::vector<std::uint8_t>{text.begin(), text.end()}).value();
    const auto opened = open_token(token.sealed, transport::parse_key(key).value()).value();
    CHECK(token.sealed.expires_at - token.created_at == 30);
    CHECK(to_string(opened.terms.servers.at(0)) == "[2001:db8::1]:7");
    CHECK(to_string(opened.terms.servers.at(1)) == "192.0.2.1:8");
    CHECK(transport::read_user_data(opened.client_id, opened.user_data) ==
          transport::Identity{UINT64_MAX, "lobby", "Zoë", transport::Role::spectator});

    CHECK(run_footfall({"token", "--out", folder.path() / "token"}).status == 0);
    CHECK(contents_of(folder.path() / "token").size() == transport::token_bytes);
    CHECK(run_footfall({"token", "--name", "two\nlines"}).status == 2);
}

}  // namespace footfall::test
