#include <doctest/doctest.h>

#include "tests/transport/wires.hpp"

namespace footfall::test {

TEST_CASE("an address is written in its shortest form") {
    for (const auto& [text, shortest] : std::map<std::string, std::string>{
             {"192.0.2.1:27500", "192.0.2.1:27500"},
             {"[::]:0", "[::]:0"},
             {"[0:0:0:0:0:0:0:1]:65535", "[::1]:65535"},
             {"[2001:0DB8:0:0:1:0:0:1]:1", "[2001:db8::1:0:0:1]:1"},
             {"[2001:db8:0:1:1:1:1:1]:1", "[2001:db8:0:1:1:1:1:1]:1"},
             {"[fe80::]:1", "[fe80::]:1"},
             {"[::ffff:192.0.2.1]:1", "192.0.2.1:1"}}) {
        CHECK(to_string(at(text)) == shortest);
    }
    CHECK(at("127.9.9.9:1").is_loopback());
    CHECK(at("[::1]:1").is_loopback());
    CHECK(!at("[::7f00:1]:1").is_loopback());
    CHECK(at("0.0.0.0:1").is_wildcard());
}

TEST_CASE("what is not an address and a port is refused") {
    for (const std::string text : {"",
                                   ":",
                                   "1.2.3.4",
                                   "1.2.3.4:",
                                   "1.2.3.4:65536",
                                   "1.2.3.4:-1",
                                   "1.2.3:1",
                                   "1.2.3.4.:1",
                                   "1.2.3.256:1",
                                   "010.0.0.1:1",
                                   "::1:80",
                                   "[::1]",
                                   "[]:1",
                                   "[:1",
                                   "[:::]:1",
                                   "[1::2::3]:1",
                                   "[1:2:3:4:5:6:7]:1",
                                   "[1:2:3:4::5:6:7:8]:1",
                                   "[00001::]:1",
                                   "[1.2.3.4::]:1"}) {
        CHECK_MESSAGE(!parse_address(text), text);
    }
}

TEST_CASE("a key file may hold hex, base64 or raw bytes") {
    Key key;
    key.fill(0xFF);
    const std::string hex(64, 'f');
    CHECK(to_hex(key) == hex);
    for (const std::string& contents :
         {hex, "\xEF\xBB\xBF " + std::string(64, 'F') + "\r\n", std::string(42, '/') + "8=\n",
          std::string(42, '_') + "8", std::string(32, '\xFF')}) {
        CHECK(parse_key(contents) == key);
    }
}

TEST_CASE("a bad key is refused without being quoted") {
    for (const std::string& contents :
         {std::string(63, 'c'), std::string(66, 'c'), std::string(32, 'c'),
          std::string(31, 'c') + "\n", std::string(62, 'c') + "zz", std::string{}}) {
        const auto key = parse_key(contents);
        REQUIRE(!key);
        CHECK(key.error().message.find("ccc") == std::string::npos);
    }
}

TEST_CASE("names are UTF-8 of at most 64 bytes with no control characters") {
    const Identity identity{7, "../Zoë \"1\" 🐾", std::string(64, 'n'), Role::spectator};
    CHECK(read_user_data(7, write_user_data(identity).value()) == identity);
    for (const std::string& name : std::vector<std::string>{std::string(65, 'n'),
                                                            "a\nb",
                                                            {"a\0b", 3},
                                                            "\x1b[2J",
                                                            "\xC2\x85",
                                                            "\xE2\x80\xA8",
                                                            "\xFF",
                                                            "\xC0\xAF",
                                                            "\xE2\x82",
                                                            "\xED\xA0\x80",
                                                            "\xF4\x90\x80\x80"}) {
        CHECK(!write_user_data({.name = name}));
        CHECK(!write_user_data({.session = name}));
        UserData data{1, 0, 1, 's', static_cast<std::uint8_t>(name.size())};
        std::copy(name.begin(), name.end(), data.begin() + 5);
        CHECK(!read_user_data(7, data));
    }
    CHECK(!write_user_data({.session = ""}));
    CHECK(!read_user_data(7, {1, 2, 1, 's'}));
    CHECK(!read_user_data(7, {2, 0, 1, 's'}));
}

TEST_CASE("what a later backend puts after the names is ignored") {
    CHECK(read_user_data(7, {1, 0, 1, 's', 1, 'n', 0xFF, 9}) == Identity{7, "s", "n"});
    CHECK(!read_user_data(7, {1, 0, 255, 's'}));
}

TEST_CASE("a token with no user data is a nameless player in the default session") {
    CHECK(read_user_data(7, {}) == Identity{7, "default", "", Role::player});
}

}  // namespace footfall::test
