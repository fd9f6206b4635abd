#include "tools/lib/report/value_json.hpp"

#include <nlohmann/json.hpp>

namespace footfall::report {

// NOLINTBEGIN(misc-no-recursion): no deeper than `max_value_depth`.
nlohmann::ordered_json to_json(const Value& value) {
    return std::visit(
        []<class Data>(const Data& data) -> nlohmann::ordered_json {
            if constexpr (std::is_same_v<Data, std::monostate>) {
                return nullptr;
            } else if constexpr (std::is_same_v<Data, Vec3>) {
                return nlohmann::ordered_json::array({data.x, data.y, data.z});
            } else if constexpr (std::is_same_v<Data, List>) {
                auto list = nlohmann::ordered_json::array();
                for (const Value& item : data) {
                    list.push_back(to_json(item));
                }
                return list;
            } else if constexpr (std::is_same_v<Data, Table>) {
                return to_json(data);
            } else {
                return data;
            }
        },
        value.data);
}

nlohmann::ordered_json to_json(const Table& table) {
    auto object = nlohmann::ordered_json::object();
    for (const auto& [name, value] : table) {
        object[name] = to_json(value);
    }
    return object;
}
// NOLINTEND(misc-no-recursion)

}  // namespace footfall::report
