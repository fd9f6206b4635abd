#include "sim/script/result.hpp"

namespace footfall::script {
namespace {

// NOLINTBEGIN(misc-no-recursion): no deeper than `max_value_depth`.
struct ResultMeter {
    static constexpr std::size_t scalar_bytes = 16;
    static constexpr std::size_t container_bytes = 48;

    void operator()(const auto& /*scalar*/) { bytes += scalar_bytes; }
    void operator()(const Vec3& /*vector*/) { bytes += container_bytes; }

    void operator()(const std::string& text) {
        bytes += scalar_bytes;
        add_text(text);
    }

    void operator()(const List& list) {
        bytes += container_bytes;
        for (const footfall::Value& item : list) {
            std::visit(*this, item.data);
        }
    }

    void operator()(const Table& table) {
        bytes += container_bytes;
        for (const NamedValue& entry : table) {
            add_text(entry.name);
            std::visit(*this, entry.value.data);
        }
    }

    void add_text(const std::string& text) {
        bytes += text.size();
        has_zero = has_zero || text.find('\0') != std::string::npos;
    }

    std::size_t bytes = 0;
    bool has_zero = false;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Result<> check_result(const Table& result) {
    ResultMeter meter;
    meter(result);
    if (meter.has_zero) {
        return fail("the result has text with a zero byte in it, which clients cannot be sent");
    }
    if (meter.bytes > max_result_bytes) {
        return fail("the result takes " + std::to_string(meter.bytes) +
                    " bytes, and the limit is " + std::to_string(max_result_bytes));
    }
    return {};
}

}  // namespace footfall::script
