#include "sim/text/utf8.hpp"

#include <cassert>

#include <boost/locale/utf.hpp>

namespace footfall::utf8 {

Character first_character(std::string_view text) {
    assert(!text.empty());
    namespace utf = boost::locale::utf;
    const char* end = text.data();
    const utf::code_point code = utf::utf_traits<char>::decode(end, text.data() + text.size());
    if (code == utf::illegal || code == utf::incomplete) {
        return {text.substr(0, 1)};
    }
    return {{text.data(), end}, code, true};
}

bool is_valid(std::string_view text) {
    while (!text.empty()) {
        const Character character = first_character(text);
        if (!character.valid) {
            return false;
        }
        text.remove_prefix(character.bytes.size());
    }
    return true;
}

}  // namespace footfall::utf8
