#pragma once

#include <bit>

#include "tools/importer/gltf/document.hpp"
#include "tools/importer/place.hpp"

namespace footfall::importer::gltf {

/// Components past the accessor's width are zero.
using Element = std::array<double, 4>;

inline constexpr std::size_t matrix_width = 16;

constexpr Place place_of(const Element& element) {
    return {element[0], element[1], element[2]};
}

/// An accessor's elements, read where they lie: its declared count costs no memory.
class Accessor {
public:
    /// `index` names the accessor, whose elements must have `width` components.
    Accessor(Document& document, const Value& index, std::size_t width);

    std::size_t size() const { return count_; }
    bool holds_indices() const;

    /// For `Document::spend`: an element of a sparse accessor takes a search.
    std::uint64_t work_per_element() const {
        return 1 + std::bit_width(sparse_indices_.size()) / 2;
    }

    Element operator[](std::size_t index) const { return column(index, 0); }
    Place place(std::size_t index) const { return place_of(column(index, 0)); }

    /// For an accessor of `matrix_width`.
    Frame frame(std::size_t index) const;

    struct ComponentType;

private:
    /// Evenly spaced elements that are known to lie inside their buffer view.
    struct Run {
        const char* first = nullptr;
        std::size_t stride = 0;
    };

    static Run run_of(Document& document, const Value& owner, std::size_t count, std::size_t size);
    void read_sparse(Document& document, const Value& sparse);
    Element column(std::size_t index, std::size_t number) const;

    const ComponentType* type_ = nullptr;
    std::size_t width_;
    std::size_t count_ = 0;
    bool normalized_ = false;
    Run dense_;  ///< With none, the elements are zero.
    std::vector<std::uint32_t> sparse_indices_;
    Run sparse_;
};

}  // namespace footfall::importer::gltf
