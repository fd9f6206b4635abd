#include "server/control/documents.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>
#include <istream>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/http/json_number.hpp"

namespace footfall::server {
namespace {

constexpr auto presence_names = std::to_array({"playing", "away", "left", "kicked"});
constexpr auto ending_names = std::to_array({"finished", "deleted", "empty", "unused", "shutdown"});

// NOLINTBEGIN(misc-no-recursion): no deeper than `max_value_depth`.
struct ValueAsJson {
    nlohmann::json operator()(std::monostate /*nil*/) const { return nullptr; }
    nlohmann::json operator()(const auto& scalar) const { return scalar; }
    nlohmann::json operator()(const Table& table) const { return json_of(table); }

    /// Each part is the shortest decimal that reads back as its float, as in a trace.
    nlohmann::json operator()(Vec3 vector) const {
        nlohmann::json parts;
        for (const float part : {vector.x, vector.y, vector.z}) {
            parts.push_back(nlohmann::json::parse(fmt::format("{}", part + 0)));
        }
        return parts;
    }

    nlohmann::json operator()(const List& list) const {
        nlohmann::json items = nlohmann::json::array();
        for (const Value& item : list) {
            items.push_back(std::visit(*this, item.data));
        }
        return items;
    }
};

class JsonAsValue {
public:
    Table table(const nlohmann::json& object, std::size_t depth) {
        Table made;
        for (const auto& [name, item] : object.items()) {
            made.push_back({text(name), value(item, depth)});  // An object keeps its keys sorted.
        }
        return made;
    }

    std::string problem;

private:
    std::string text(const std::string& given) {
        if (given.find('\0') != std::string::npos) {
            problem = "a text holds a zero";
        }
        return given;
    }

    Value value(const nlohmann::json& json, std::size_t depth) {
        if (json.is_structured() && depth >= max_value_depth) {
            problem =
                fmt::format("objects and arrays are nested more than {} deep", max_value_depth);
            return {};
        }
        if (json.is_object()) {
            return {table(json, depth + 1)};
        }
        if (json.is_array()) {
            List list;
            for (const nlohmann::json& item : json) {
                list.push_back(value(item, depth + 1));
            }
            return {std::move(list)};
        }
        if (json.is_number_unsigned() && !std::in_range<std::int64_t>(json.get<std::uint64_t>())) {
            problem = json.dump() + " is too large for a script's integers; send it as a string";
        }
        return json.is_string()           ? Value{text(json.get<std::string>())}
               : json.is_boolean()        ? Value{json.get<bool>()}
               : json.is_number_integer() ? Value{json.get<std::int64_t>()}
               : json.is_number_float()   ? Value{json.get<double>()}
                                          : Value{};
    }
};

/// Copying or writing a document recurses, so a damaged file could otherwise overflow the stack.
bool refuse_if_deep(int depth, nlohmann::json::parse_event_t /*event*/, nlohmann::json& /*read*/) {
    constexpr int max_document_depth = 32;
    if (depth > max_document_depth) {
        throw std::runtime_error{"the document is nested too deeply"};
    }
    return true;
}

nlohmann::json session_document(const Match& match, const char* state, const Scoreboard& board) {
    nlohmann::json json = json_of(match);
    json["state"] = state;
    json["tick"] = board.tick;
    json["match"] = json_of(board.match);
    json["script_errors"] = board.script_errors;
    json["players"] = nlohmann::json::array();
    for (const Standing& standing : board.players) {
        // The script's fields are also at the top, except where the server has a key of that name.
        nlohmann::json player = json_of(standing.fields);
        player.update(json_of(standing));
        json["players"].push_back(std::move(player));
    }
    return json;
}

}  // namespace

nlohmann::json json_of(const Table& table) {
    nlohmann::json object = nlohmann::json::object();
    for (const NamedValue& entry : table) {
        object[entry.name] = std::visit(ValueAsJson{}, entry.value.data);
    }
    return object;
}
// NOLINTEND(misc-no-recursion)

std::string json_line(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::optional<std::uint64_t> parse_decimal(std::string_view text) {
    std::uint64_t number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc{} && stop == end ? std::optional{number} : std::nullopt;
}

Result<Table> table_in(const nlohmann::json& object) {
    JsonAsValue reader;
    Table table = reader.table(object, 1);
    return reader.problem.empty() ? Result<Table>{std::move(table)} : fail(reader.problem);
}

nlohmann::json read_document(std::istream& file) {
    return nlohmann::json::parse(file, refuse_if_deep);
}

nlohmann::json read_document(std::string_view line) {
    return nlohmann::json::parse(line, refuse_if_deep);
}

std::uint64_t decimal_in(const nlohmann::json& text) {
    return parse_decimal(text.get<std::string>()).value();
}

nlohmann::json json_of(const Match& match) {
    nlohmann::json json;
    json["name"] = match.name;
    json["id"] = std::to_string(match.id);
    json["level"] = match.level;
    json["created_at"] = match.created_at;
    json["created_by"] = match.order ? "backend" : "token";
    if (match.order) {
        json["params"] = json_of(match.order->params);
        json["max_players"] = match.order->max_players;
        if (match.order->seed) {
            json["seed"] = std::to_string(*match.order->seed);
        }
    }
    return json;
}

Match match_in(const nlohmann::json& json) {
    // The date goes into file names, and a year past the calendar's end cannot be formatted.
    constexpr std::int64_t end_of_year_9999 = 253'402'300'799;
    Match match{json.at("name").get<std::string>(), decimal_in(json.at("id")),
                json.at("level").get<std::string>(),
                http::natural_in(json.at("created_at"), end_of_year_9999)};
    if (json.at("created_by") == "backend") {
        match.order = MatchOrder{table_in(json.at("params")).value(),
                                 http::natural_in<std::uint32_t>(json.at("max_players"))};
        if (json.contains("seed")) {
            match.order->seed = decimal_in(json.at("seed"));
        }
    }
    return match;
}

nlohmann::json json_of(const Standing& standing) {
    nlohmann::json json;
    json["client_id"] = std::to_string(standing.member.client_id);
    json["name"] = standing.member.name;
    json["id"] = standing.member.player;
    json["team"] = standing.team;
    json["presence"] = presence_names.at(static_cast<std::size_t>(standing.presence));
    json["fields"] = json_of(standing.fields);
    return json;
}

Standing standing_in(const nlohmann::json& json) {
    return {{http::natural_in<PlayerId>(json.at("id")), decimal_in(json.at("client_id")),
             json.at("name").get<std::string>()},
            Presence::left,
            http::natural_in<std::uint8_t>(json.at("team")),
            table_in(json.at("fields")).value_or(Table{})};
}

nlohmann::json live_document(const Match& match, const RoomReport& report) {
    return session_document(match, report.waiting ? "waiting" : "running", report.scoreboard);
}

nlohmann::json ended_document(const Match& match, const MatchHistory& history, Scoreboard last,
                              Ending ending) {
    std::set<std::uint64_t> present;
    for (const Standing& standing : last.players) {
        present.insert(standing.member.client_id);
    }
    for (const Standing& standing : history.departed) {
        if (!present.contains(standing.member.client_id)) {
            last.players.push_back(standing);
        }
    }
    for (Standing& standing : last.players) {
        if (history.kicked.contains(standing.member.client_id)) {
            standing.presence = Presence::kicked;
        }
    }
    std::ranges::stable_sort(last.players, {},
                             [](const Standing& standing) { return standing.member.player; });
    nlohmann::json json = session_document(match, "ended", last);
    json["result"] = last.result ? json_of(*last.result) : nlohmann::json{};
    json["reason"] =
        ending_names.at(static_cast<std::size_t>(last.result ? Ending::finished : ending));
    json["ended_at"] = std::int64_t{std::time(nullptr)};
    return json;
}

}  // namespace footfall::server
