#pragma once

#include "sim/state/declarations.hpp"
#include "sim/state/value.hpp"

namespace footfall::server {

/// For a client that does not run the script: the names of its buttons, moves, classes, weapons,
/// events and messages, each as a list in the order of their numbers.
inline Table names_declared(const Declarations& declared) {
    Table names;
    const auto add = [&](std::string_view sort, const auto& items) {
        List list;
        list.reserve(items.size());
        for (const auto& item : items) {
            if constexpr (requires { item.name; }) {
                list.push_back({item.name});
            } else {
                list.push_back({item});
            }
        }
        put_value(names, sort, {std::move(list)});
    };
    add("buttons", declared.buttons);
    add("moves", declared.moves);
    add("classes", declared.classes);
    add("weapons", declared.weapons);
    add("events", declared.events);
    add("messages", declared.messages);
    return names;
}

}  // namespace footfall::server
