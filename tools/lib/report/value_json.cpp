#include "tools/lib/report/value_json.hpp"

#include <cmath>
#include <concepts>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/lib/io/text.hpp"

namespace footfall::report {
namespace {

struct JsonWriter {
    std::string& out;

    void operator()(std::monostate /*nil*/) const { out += "null"; }
    void operator()(bool flag) const { out += flag ? "true" : "false"; }
    void operator()(std::int64_t whole) const { out += std::to_string(whole); }
    void operator()(const std::string& text) const { out += io::json_string(text); }

    void operator()(std::floating_point auto real) const {
        out +=
            std::isfinite(real) ? fmt::format("{}", real + 0) : "null";  // The sum turns -0 into 0.
    }

    void operator()(Vec3 vector) const {
        const char* separator = "[";
        for (const float part : {vector.x, vector.y, vector.z}) {
            out += std::exchange(separator, ", ");
            (*this)(part);
        }
        out += ']';
    }

    void operator()(const List& list) const {
        out += '[';
        for (const Value& item : list) {
            out += &item == list.data() ? "" : ", ";
            std::visit(*this, item.data);
        }
        out += ']';
    }

    void operator()(const Table& table) const {
        out += '{';
        for (const NamedValue& member : table) {
            out += &member == table.data() ? "" : ", ";
            out += io::json_string(member.name) + ": ";
            std::visit(*this, member.value.data);
        }
        out += '}';
    }
};

}  // namespace

std::string json_text(const Value& value) {
    std::string text;
    std::visit(JsonWriter{text}, value.data);
    return text;
}

nlohmann::ordered_json to_json(const Table& table) {
    return nlohmann::ordered_json::parse(json_text({table}));
}

}  // namespace footfall::report
