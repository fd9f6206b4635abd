#include "tools/lib/scenario/miss_report.hpp"

#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/lib/io/phrases.hpp"
#include "tools/lib/io/text.hpp"

namespace footfall::scenario {
namespace {

using Json = nlohmann::ordered_json;

std::string subject_of(const Miss& miss) {
    if (miss.player != 0) {
        return fmt::format("player {}", miss.player);
    }
    if (miss.prop != 0) {
        return fmt::format("prop {}", miss.prop);
    }
    return miss.entity != 0 ? fmt::format("entity {}", miss.entity) : "the match";
}

/// In the miss's JSON, null stands for no event, and for a bound that is left open.
std::string expected_text(const Miss& miss) {
    if (miss.field == "no_event") {
        return "no such event";
    }
    constexpr std::string_view open = "null";
    std::string text = miss.expected;
    for (std::size_t at = text.find(open);
         miss.relation != Relation::equal && at != std::string::npos; at = text.find(open)) {
        text.replace(at, open.size(), miss.relation == Relation::min ? "-inf" : "inf");
    }
    return text;
}

}  // namespace

std::string headline_of(const Miss& miss) {
    const std::string subject = subject_of(miss);
    if (miss.field == "no_event") {
        return fmt::format("{} has the event {} at tick {}", subject, miss.actual, miss.tick);
    }
    if (miss.field == "event") {
        return fmt::format("{} has not had the event {} by tick {}", subject, miss.expected,
                           miss.tick);
    }
    if (miss.field == "fell_out" && miss.actual == "true") {
        return fmt::format("{} has fallen out of the level at tick {}", subject, miss.tick);
    }
    if (miss.field == "can_reach") {
        return fmt::format("{} cannot reach {} from where it is at tick {}", subject, miss.expected,
                           miss.tick);
    }
    if (miss.field == "count") {
        return fmt::format("the count is {} and not {} at tick {}", miss.actual, miss.expected,
                           miss.tick);
    }
    if (miss.field == "present") {
        return fmt::format(
            "{} at tick {}",
            subject == "the match" ? "there is nothing to check" : subject + " is not in the match",
            miss.tick);
    }
    return fmt::format("{} is not as expected at tick {}", io::field_phrase(subject, miss.field),
                       miss.tick);
}

std::string miss_text(const std::string& file, const Miss& miss) {
    constexpr auto bounds = std::to_array<std::string_view>({"", "at least ", "at most "});
    return fmt::format("  {}:{}: tick {}, {}, {}\n    expected  {}{}{}\n    actual    {}{}\n",
                       io::printable(file), miss.line, miss.tick, subject_of(miss),
                       io::printable(miss.field),
                       bounds.at(static_cast<std::size_t>(miss.relation)), expected_text(miss),
                       miss.off_by ? fmt::format("  within {}", miss.within) : "", miss.actual,
                       miss.off_by ? fmt::format("  off by {:.4g}", *miss.off_by) : "");
}

nlohmann::ordered_json miss_json(const Miss& miss) {
    Json json{{"line", miss.line},
              {"tick", miss.tick},
              {"player", miss.player != 0 ? Json(miss.player) : Json()},
              {"field", miss.field},
              {"expected", Json::parse(miss.expected)},
              {"actual", Json::parse(miss.actual)}};
    if (miss.entity != 0) {
        json["entity"] = miss.entity;
    }
    if (miss.prop != 0) {
        json["prop"] = miss.prop;
    }
    if (miss.relation != Relation::equal) {
        json["bound"] = miss.relation == Relation::min ? "min" : "max";
    }
    return json;
}

}  // namespace footfall::scenario
