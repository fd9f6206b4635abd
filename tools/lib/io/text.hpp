#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/result.hpp"

namespace footfall::io {

/// A UTF-8 file made plain: no byte-order mark, and every line ending "\n". Refuses binary data and
/// UTF-16. The error does not name the file.
Result<std::string> decode_text(std::string bytes);

/// For a terminal or a log line: controls, and bytes that are not UTF-8, become "\n" or "\x1b".
std::string printable(std::string_view text);

/// Someone's text inside a message: printable, in double quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// A JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD. Unlike nlohmann's, it
/// also escapes the controls beyond ASCII, since a JSON log is read on terminals too.
std::string json_string(std::string_view text);

/// For the text or an attribute of XML, SVG or HTML. What XML cannot hold becomes U+FFFD.
std::string xml_escaped(std::string_view text);

/// Changes only the letters of ASCII.
std::string lower_case(std::string_view text);

/// The known word that `word` is most likely a slip for, if any is close.
std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> known);

/// `unknown key "hieght"; did you mean "height"?`, where `kind` is "key". With nothing close, it
/// lists the known words.
std::string unknown(std::string_view kind, std::string_view word,
                    std::span<const std::string_view> known);

}  // namespace footfall::io
