#pragma once

#include <cstddef>
#include <memory>

#include "sim/collision/level_tree.hpp"

namespace footfall {

/// Builds a `LevelTree` a little at a time, for a caller that must not stall: a large level takes
/// seconds. The tree is the same however the work is divided.
class TreeBuilder {
public:
    /// The mesh must outlive the builder.
    explicit TreeBuilder(const Mesh& mesh);
    ~TreeBuilder();
    TreeBuilder(const TreeBuilder&) = delete;
    TreeBuilder& operator=(const TreeBuilder&) = delete;

    /// Makes about this many visits to a triangle, of about 80 for each. True once none are left.
    bool advance(std::size_t work);

private:
    friend class LevelTree;
    class Progress;
    std::unique_ptr<LevelTree::Shape> finish();

    std::unique_ptr<Progress> progress_;
};

}  // namespace footfall
