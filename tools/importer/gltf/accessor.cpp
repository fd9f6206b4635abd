#include "tools/importer/gltf/accessor.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

namespace footfall::importer::gltf {

struct Accessor::ComponentType {
    std::uint32_t code;
    std::size_t bytes;
    bool is_unsigned;
    double unit;  ///< What stands for 1 when normalized; 0 for a float.
    double (*load)(const char*);
};

namespace {

template <class Number>
constexpr Accessor::ComponentType component(std::uint32_t code) {
    return {
        code, sizeof(Number), std::is_unsigned_v<Number>,
        std::is_integral_v<Number> ? static_cast<double>(std::numeric_limits<Number>::max()) : 0,
        [](const char* bytes) { return static_cast<double>(load_number<Number>(bytes)); }};
}

constexpr std::array component_types{component<std::int8_t>(5120),   component<std::uint8_t>(5121),
                                     component<std::int16_t>(5122),  component<std::uint16_t>(5123),
                                     component<std::uint32_t>(5125), component<float>(5126)};

const Accessor::ComponentType& component_type_of(const Value& owner) {
    const Value code = owner["componentType"];
    const auto* type =
        std::ranges::find(component_types, code.whole(), &Accessor::ComponentType::code);
    if (type == component_types.end()) {
        code.reject(fmt::format("is {}, which glTF does not define", code.whole()));
    }
    return *type;
}

}  // namespace

Accessor::Accessor(Document& document, const Value& index, std::size_t width) : width_{width} {
    const Value accessor = index.item_of(document["accessors"]);
    document.spend(accessor_work, index);
    const std::string type = width == 1              ? "SCALAR"
                             : width == matrix_width ? "MAT4"
                                                     : fmt::format("VEC{}", width);
    if (accessor["type"].text() != type) {
        accessor["type"].reject(fmt::format("must be {} to serve as {}", type, index.where()));
    }
    type_ = &component_type_of(accessor);
    count_ = accessor["count"].whole();
    normalized_ = accessor["normalized"].flag() && type_->unit != 0;
    if (accessor["bufferView"]) {
        dense_ = run_of(document, accessor, count_, width_ * type_->bytes);
    }
    if (const Value sparse = accessor["sparse"]) {
        read_sparse(document, sparse);
    }
}

Accessor::Run Accessor::run_of(Document& document, const Value& owner, std::size_t count,
                               std::size_t size) {
    const std::string_view bytes = document.view(owner["bufferView"]);
    const Value spacing = owner["bufferView"].item_of(document["bufferViews"])["byteStride"];
    const std::uint64_t stride = spacing.whole(0) == 0 ? size : spacing.whole();
    if (stride < size || stride > 252) {
        spacing.reject(fmt::format("must be from {} to 252", size));
    }
    const std::uint64_t offset = owner["byteOffset"].whole(0);
    const std::uint64_t end = offset + (count == 0 ? 0 : (count - 1) * stride + size);
    if (end > bytes.size()) {
        owner.reject(fmt::format("is out of range: it ends at byte {} of a buffer view of {}", end,
                                 bytes.size()));
    }
    return {bytes.data() + offset, stride};
}

void Accessor::read_sparse(Document& document, const Value& sparse) {
    const std::size_t count = sparse["count"].whole();
    const Value indices = sparse["indices"];
    const ComponentType& type = component_type_of(indices);
    if (!type.is_unsigned) {
        indices.reject("must be unsigned integers");
    }
    const Run run = run_of(document, indices, count, type.bytes);
    sparse_ = run_of(document, sparse["values"], count, width_ * type_->bytes);
    document.spend(count + 2 * accessor_work, sparse);
    for (std::size_t i = 0; i < count; ++i) {
        const auto index = static_cast<std::uint32_t>(type.load(run.first + i * run.stride));
        if (index >= count_ || (i > 0 && index <= sparse_indices_.back())) {
            indices.reject(
                fmt::format("must rise and stay below {}; index {} is out of range or "
                            "out of order",
                            count_, index));
        }
        sparse_indices_.push_back(index);
    }
}

bool Accessor::holds_indices() const {
    return type_->is_unsigned && !normalized_;
}

Frame Accessor::frame(std::size_t index) const {
    return {place_of(column(index, 0)), place_of(column(index, 1)), place_of(column(index, 2)),
            place_of(column(index, 3))};
}

Element Accessor::column(std::size_t index, std::size_t number) const {
    const char* bytes = dense_.first == nullptr ? nullptr : dense_.first + index * dense_.stride;
    const auto patch = std::ranges::lower_bound(sparse_indices_, index);
    if (patch != sparse_indices_.end() && *patch == index) {
        bytes = sparse_.first + (patch - sparse_indices_.begin()) * sparse_.stride;
    }
    Element element{};
    for (std::size_t i = 0; bytes != nullptr && i < std::min(width_, element.size()); ++i) {
        const double value = type_->load(bytes + (number * element.size() + i) * type_->bytes);
        element[i] = normalized_ ? std::max(value / type_->unit, -1.0) : value;
    }
    return element;
}

}  // namespace footfall::importer::gltf
