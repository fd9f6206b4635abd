// Text as any file may hold it: decoded, parsed as TOML, and escaped for each kind of output.

#include <cassert>

#include "tools/lib/io/text.hpp"
#include "tools/lib/io/toml/toml.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace footfall;
    const std::string bytes{data, data + size};
    assert(io::printable(bytes).find_first_of("\n\r\x1b") == std::string::npos);
    assert(io::json_string(bytes).find_first_of("\n\r\x1b") == std::string::npos);
    assert(io::xml_escaped(bytes).find_first_of("<>\"'") == std::string::npos);
    if (const Result<std::string> text = io::decode_text(bytes)) {
        const Result<toml::table> table = io::parse_toml(*text, "input.toml");
        assert(table || table.error().message.starts_with("input.toml:"));
    }
    return 0;
}
