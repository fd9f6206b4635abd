#include "tools/importer/gltf/value.hpp"

#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include "tools/importer/refusal.hpp"
#include "tools/lib/io/numbers.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::importer::gltf {
namespace {

void check_json_size(std::string_view text) {
    std::size_t depth = 0;
    std::size_t values = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') {
            in_string = !in_string;
        } else if (in_string) {
            at += letter == '\\' ? 1 : 0;
        } else if (letter == '[' || letter == '{') {
            ++values;
            if (++depth > max_json_depth) {
                refuse("its JSON is nested more than {} deep", max_json_depth);
            }
        } else if (letter == ']' || letter == '}') {
            depth -= depth > 0 ? 1 : 0;
        } else if (letter == ',') {
            ++values;
        }
    }
    if (values > max_json_values) {
        refuse("its JSON holds more than {} values", io::with_commas(max_json_values));
    }
}

/// Copies JSON until it has passed a limit in bytes, as `size_of` counts them, or in depth.
class Copier {
public:
    explicit Copier(std::size_t limit) : limit_{limit} {}

    std::size_t used() const { return used_; }
    bool failed() const { return used_ > limit_ || too_deep_; }

    // NOLINTBEGIN(misc-no-recursion): no deeper than `max_value_depth`.
    footfall::Value copy(std::string_view name, const nlohmann::json& json, std::size_t depth) {
        used_ += name.size() + bytes_per_value;
        used_ += json.is_string() ? json.get_ref<const std::string&>().size() : 0;
        too_deep_ |= json.is_structured() && depth >= max_value_depth;
        if (failed() || json.is_null()) {
            return {};
        }
        if (json.is_structured()) {
            return copy_parts(json, depth + 1);
        }
        if (json.is_string()) {
            return {json.get<std::string>()};
        }
        if (json.is_boolean()) {
            return {json.get<bool>()};
        }
        const bool whole = json.is_number_integer() && std::abs(json.get<double>()) < 0x1p63;
        return whole ? footfall::Value{json.get<std::int64_t>()}
                     : footfall::Value{json.get<double>()};
    }

private:
    footfall::Value copy_parts(const nlohmann::json& json, std::size_t depth) {
        List list;
        Table table;
        for (auto part = json.begin(); part != json.end() && !failed(); ++part) {
            if (json.is_array()) {
                list.push_back(copy("", *part, depth));
            } else if (footfall::Value value = copy(part.key(), *part, depth);
                       !part->is_null() && !failed()) {
                put_value(table, part.key(), std::move(value));
            }
        }
        return json.is_array() ? footfall::Value{std::move(list)}
                               : footfall::Value{std::move(table)};
    }
    // NOLINTEND(misc-no-recursion)

    static constexpr std::size_t bytes_per_value = 8;

    std::size_t limit_;
    std::size_t used_ = 0;
    bool too_deep_ = false;
};

}  // namespace

std::shared_ptr<const nlohmann::json> parse_json(std::string_view text) {
    check_json_size(text);
    try {
        return std::make_shared<nlohmann::json>(nlohmann::json::parse(text));
    } catch (const nlohmann::json::exception& error) {
        // After the library's tag come the place and the cause, and then any length of the input.
        const std::string_view cause = error.what();
        refuse("its JSON is broken: {}", io::printable(cause.substr(cause.find(' ') + 1, 200)));
    }
}

void Value::reject(std::string_view cause) const {
    refuse("{} {}", where_.empty() ? "its JSON" : where_, cause);
}

void Value::require(bool holds, std::string_view kind) const {
    if (!holds) {
        reject(json_ == nullptr ? "is missing" : fmt::format("must be {}", kind));
    }
}

bool Value::is_object() const {
    return json_ != nullptr && json_->is_object();
}

bool Value::is_list() const {
    return json_ != nullptr && json_->is_array();
}

bool Value::is_text() const {
    return json_ != nullptr && json_->is_string();
}

bool Value::is_number() const {
    return json_ != nullptr && json_->is_number();
}

std::vector<std::string_view> Value::keys(std::size_t most) const {
    std::vector<std::string_view> names;
    if (is_object()) {
        for (auto member = json_->begin(); member != json_->end() && names.size() < most;
             ++member) {
            names.emplace_back(member.key());
        }
    }
    return names;
}

bool Value::add_members_to(Table& table, std::size_t& room) const {
    if (!is_object()) {
        return true;
    }
    bool all = true;
    std::size_t size = size_of(table);
    for (auto member = json_->begin(); member != json_->end(); ++member) {
        if (room == 0) {
            return false;
        }
        Copier copier{std::min(room, max_table_bytes - size)};
        footfall::Value value = copier.copy(member.key(), *member, 1);
        room -= std::min({room, copier.used(), max_table_bytes});
        if (copier.failed()) {
            all = false;
        } else if (!member->is_null() && find_value(table, member.key()) == nullptr) {
            size += copier.used();
            put_value(table, member.key(), std::move(value));
        }
    }
    return all;
}

Value Value::operator[](std::string_view key) const {
    std::string where = fmt::format("{}{}{}", where_, where_.empty() ? "" : ".", key);
    if (json_ == nullptr) {
        return {nullptr, std::move(where)};
    }
    require(is_object(), "an object");
    const auto member = json_->find(key);
    return {member == json_->end() || member->is_null() ? nullptr : &*member, std::move(where)};
}

std::size_t Value::size() const {
    if (json_ == nullptr) {
        return 0;
    }
    require(is_list(), "a list");
    return json_->size();
}

Value Value::item(std::size_t index) const {
    return {index < size() ? &(*json_)[index] : nullptr, fmt::format("{}[{}]", where_, index)};
}

double Value::number(std::optional<double> fallback) const {
    if (json_ == nullptr && fallback) {
        return *fallback;
    }
    require(json_ != nullptr && json_->is_number(), "a finite number");
    return json_->get<double>();
}

std::uint32_t Value::whole(std::optional<std::uint32_t> fallback) const {
    if (json_ == nullptr && fallback) {
        return *fallback;
    }
    const double value = json_ != nullptr && json_->is_number() ? json_->get<double>() : -1;
    require(value >= 0 && value <= std::numeric_limits<std::uint32_t>::max() &&
                value == std::floor(value),
            "a whole number from 0 to 4294967295");
    return static_cast<std::uint32_t>(value);
}

std::string_view Value::text(std::optional<std::string_view> fallback) const {
    if (json_ == nullptr && fallback) {
        return *fallback;
    }
    require(is_text(), "a string");
    return json_->get_ref<const std::string&>();
}

bool Value::flag() const {
    require(json_ == nullptr || json_->is_boolean(), "true or false");
    return json_ != nullptr && json_->get<bool>();
}

std::vector<double> Value::numbers(std::vector<double> fallback) const {
    if (json_ == nullptr) {
        return fallback;
    }
    if (size() != fallback.size()) {
        reject(fmt::format("must hold {} numbers, and holds {}{}", fallback.size(), size(),
                           size() > fallback.size() ? "; is there a decimal comma?" : ""));
    }
    for (std::size_t index = 0; index < fallback.size(); ++index) {
        fallback[index] = item(index).number();
    }
    return fallback;
}

std::size_t Value::index_into(const Value& list) const {
    const std::size_t index = whole();
    if (index >= list.size()) {
        reject(fmt::format("is out of range: it is index {}, and there are {} {}", index,
                           list.size(), list.where()));
    }
    return index;
}

}  // namespace footfall::importer::gltf
