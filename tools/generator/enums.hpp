#pragma once

// The simulation's enumerations in each language that has a copy of them.

#include <string>
#include <vector>

namespace footfall::generator {

struct Enum {
    std::string_view region;  ///< What the markers around it call it.
    std::string_view schema_name;
    std::string_view c_prefix;
    std::string_view csharp_name;
    struct Value {
        std::string_view name;
        std::string_view meaning;  ///< May be empty.
    };
    std::vector<Value> values;
    bool flags = false;  ///< Each value is a bit.
};

Enum states();
Enum directions();
Enum actions();
Enum events();
Enum buttons();

std::string as_flatbuffers(const Enum& list);
std::string as_c(const Enum& list);
std::string as_csharp(const Enum& list);
std::string as_typescript(const Enum& list);

}  // namespace footfall::generator
