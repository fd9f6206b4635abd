// A recording holds worlds as bare words and a tuning by name, so no schema protects either. Two
// fields that changed places would still hash alike, and a renamed key would take its default.

#include <set>
#include <sstream>

#include <doctest/doctest.h>

#include "sim/state/command.hpp"
#include "sim/state/fields.hpp"
#include "sim/state/tuning.hpp"
#include "tests/support/files.hpp"

namespace footfall::test {
namespace {

void add_values(const std::string& name, std::span<const std::string_view> values,
                std::set<std::string>& layout) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        layout.insert(name + " " + std::to_string(i) + " is " + std::string{values[i]});
    }
}

template <class Entity>
void add_fields(const std::string& entity, std::set<std::string>& layout) {
    for (const Field& field : fields_of<Entity>()) {
        const std::string name = entity + "." + std::string{field.name};
        const bool is_real = field.type == FieldType::real || field.type == FieldType::point;
        layout.insert(name + " is " + std::to_string(field.words) + (is_real ? " real" : " whole") +
                      " at " + std::to_string(field.first_word));
        add_values(name, field.choices, layout);
    }
}

}  // namespace

TEST_CASE("every field, value and button is where version 1 had it") {
    std::set<std::string> layout;
    add_fields<Player>("player", layout);
    add_fields<Projectile>("projectile", layout);
    add_fields<Prop>("prop", layout);
    add_fields<Event>("event", layout);
    add_values("button", button_names, layout);

    std::istringstream released{contents_of(source_path("tests/compatibility/v1/state.txt"))};
    int lines = 0;
    for (std::string line; std::getline(released, line); ++lines) {
        CHECK_MESSAGE(layout.erase(line) == 1, line);
    }
    CHECK(lines == 126);
    for (const std::string& added : layout) {
        MESSAGE("to freeze at the next release: ", added);
    }
}

TEST_CASE("every tuning key of version 1 still takes the values that it took") {
    std::istringstream released{contents_of(source_path("tests/compatibility/v1/tuning.txt"))};
    std::string name;
    float least = 0;
    float most = 0;
    int keys = 0;
    for (; released >> name >> least >> most; ++keys) {
        CAPTURE(name);
        const TuningKey* key = find_tuning_key(name);
        REQUIRE(key != nullptr);
        CHECK(key->min <= least);
        CHECK(key->max >= most);
    }
    CHECK(keys == 90);
}

}  // namespace footfall::test
