#pragma once

#include "tools/level/gltf/document.hpp"
#include "tools/level/place.hpp"

namespace footfall::importer::gltf {

/// An accessor's elements, read where they lie: its declared count costs no memory.
class Accessor {
public:
    /// `index` names the accessor, whose elements must have `width` components.
    Accessor(Document& document, const Value& index, std::size_t width);

    std::size_t size() const { return count_; }
    bool holds_indices() const;

    /// Components past the width are zero.
    std::array<double, 4> operator[](std::size_t index) const;

    Place place(std::size_t index) const {
        const std::array<double, 4> element = (*this)[index];
        return {element[0], element[1], element[2]};
    }

    struct ComponentType;

private:
    /// Evenly spaced elements that are known to lie inside their buffer view.
    struct Run {
        const char* first = nullptr;
        std::size_t stride = 0;
    };

    static Run run_of(Document& document, const Value& owner, std::size_t count, std::size_t size);
    void read_sparse(Document& document, const Value& sparse);

    const ComponentType* type_ = nullptr;
    std::size_t width_;
    std::size_t count_ = 0;
    bool normalized_ = false;
    Run dense_;  ///< With none, the elements are zero.
    std::vector<std::uint32_t> sparse_indices_;
    Run sparse_;
};

}  // namespace footfall::importer::gltf
