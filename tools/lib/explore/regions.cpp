#include "tools/lib/explore/regions.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace footfall::explore {
namespace {

constexpr std::size_t least_tries_of_a_cell = 40;
constexpr std::size_t least_tries_of_a_trap = 600;

enum class Along : std::uint8_t { exits, entries, both };

class CellGraph {
public:
    explicit CellGraph(const std::vector<Cell>& cells) : cells_{cells}, first_(cells.size() + 1) {
        for (const Cell& cell : cells) {
            for (const CellId to : cell.exits) {
                ++first_[to];
            }
        }
        std::partial_sum(first_.begin(), first_.end(), first_.begin());
        entries_.resize(first_.back());
        for (CellId from = 0; from < cells.size(); ++from) {
            for (const CellId to : cells[from].exits) {
                entries_[--first_[to]] = from;
            }
        }
    }

    /// The seeds that are not yet marked, and all unmarked cells that they lead to. Marks them.
    std::vector<CellId> flood(std::span<const CellId> seeds, Along along,
                              std::vector<bool>& marked) const {
        std::vector<CellId> found;
        const auto take = [&](std::span<const CellId> ids) {
            for (const CellId id : ids) {
                if (!marked[id]) {
                    marked[id] = true;
                    found.push_back(id);
                }
            }
        };
        take(seeds);
        for (std::size_t next = 0; next < found.size();) {
            const CellId id = found[next++];
            if (along != Along::entries) {
                take(cells_[id].exits);
            }
            if (along != Along::exits) {
                take(std::span{entries_}.subspan(first_[id], first_[id + 1] - first_[id]));
            }
        }
        return found;
    }

    std::vector<bool> reached(std::span<const CellId> seeds, Along along) const {
        std::vector<bool> marked(cells_.size());
        flood(seeds, along, marked);
        return marked;
    }

    /// For each cell, one cell of its strongly connected component, by Kosaraju's algorithm.
    std::vector<CellId> leaders() const {
        std::vector<CellId> leader(cells_.size());
        std::vector<bool> marked(cells_.size());
        for (std::vector<CellId> order = post_order(); !order.empty(); order.pop_back()) {
            for (const CellId id : flood({&order.back(), 1}, Along::entries, marked)) {
                leader[id] = order.back();
            }
        }
        return leader;
    }

private:
    std::vector<CellId> post_order() const {
        std::vector<CellId> order;
        std::vector<bool> seen(cells_.size());
        std::vector<std::pair<CellId, std::size_t>> stack;
        const auto enter = [&](CellId id) {
            if (!seen[id]) {
                seen[id] = true;
                stack.emplace_back(id, 0);
            }
        };
        for (CellId root = 0; root < cells_.size(); ++root) {
            for (enter(root); !stack.empty();) {
                const CellId id = stack.back().first;
                if (const std::size_t exit = stack.back().second++;
                    exit < cells_[id].exits.size()) {
                    enter(cells_[id].exits[exit]);
                } else {
                    order.push_back(id);
                    stack.pop_back();
                }
            }
        }
        return order;
    }

    const std::vector<Cell>& cells_;
    std::vector<std::size_t> first_;  ///< Where each cell's entries begin.
    std::vector<CellId> entries_;
};

/// The leader of the main area of each part of the level, the largest area first.
std::vector<CellId> find_main_areas(const CellGraph& graph, const std::vector<CellId>& leader,
                                    std::span<const CellId> spawns) {
    std::vector<std::size_t> size(leader.size());
    std::vector<bool> has_spawn(leader.size());
    for (const CellId id : leader) {
        ++size[id];
    }
    for (const CellId spawn : spawns) {
        has_spawn[leader[spawn]] = true;
    }
    const auto size_of = [&](CellId id) { return size[id]; };
    std::vector<CellId> areas;
    std::vector<bool> in_a_part(leader.size());
    std::vector<bool> upstream(leader.size());
    for (const CellId& spawn : spawns) {
        const std::vector<CellId> part = graph.flood({&spawn, 1}, Along::both, in_a_part);
        if (part.empty()) {
            continue;
        }
        const CellId largest = std::ranges::max(part, {}, size_of);
        const std::size_t above =
            graph.flood({&largest, 1}, Along::entries, upstream).size() - size[largest];
        areas.push_back(size[largest] >= 2 * above ? largest
                                                   : std::ranges::max(part, {}, [&](CellId id) {
                                                         return has_spawn[id] ? size[id] : 0;
                                                     }));
    }
    std::ranges::stable_sort(areas, std::greater{}, size_of);
    return areas;
}

std::vector<DeadEnd> find_dead_ends(const std::vector<Cell>& cells, const CellGraph& graph,
                                    const std::vector<CellId>& leader, std::vector<CellId> havens) {
    std::vector<bool> leads_on(cells.size());
    for (CellId id = 0; id < cells.size(); ++id) {
        if (cells[id].leads_out) {
            havens.push_back(id);
        }
        for (const CellId to : cells[id].exits) {
            leads_on[leader[id]] = leads_on[leader[id]] || leader[to] != leader[id];
        }
    }
    std::vector<bool> is_done(cells.size());
    const std::vector<CellId> safe = graph.flood(havens, Along::entries, is_done);
    // A closed room that players only appear in is not entered.
    const std::vector<bool> is_entered = graph.reached(safe, Along::exits);
    for (CellId id = 0; id < cells.size(); ++id) {
        is_done[id] = is_done[id] || !is_entered[id];
    }
    std::vector<DeadEnd> dead_ends;
    for (CellId id = 0; id < cells.size(); ++id) {
        if (!is_done[id]) {
            DeadEnd& found = dead_ends.emplace_back();
            found.cells = graph.flood({&id, 1}, Along::both, is_done);
            std::ranges::copy_if(found.cells, std::back_inserter(found.bottom),
                                 [&](CellId cell) { return !leads_on[leader[cell]]; });
        }
    }
    return dead_ends;
}

}  // namespace

Regions find_regions(const std::vector<Cell>& cells, std::span<const CellId> spawns) {
    std::vector<CellId> placed{spawns.begin(), spawns.end()};
    std::erase(placed, none);
    if (placed.empty()) {
        return {};
    }
    const CellGraph graph{cells};
    const std::vector<CellId> leader = graph.leaders();
    const std::vector<CellId> areas = find_main_areas(graph, leader, placed);
    Regions regions{.is_main = std::vector<bool>(cells.size()),
                    .from_main = graph.reached({areas.data(), 1}, Along::exits),
                    .to_main = graph.reached({areas.data(), 1}, Along::entries),
                    .dead_ends = find_dead_ends(cells, graph, leader, areas)};
    for (CellId id = 0; id < cells.size(); ++id) {
        regions.is_main[id] = leader[id] == areas.front();
    }
    return regions;
}

std::uint32_t tries_to_confirm(std::size_t cells) {
    return static_cast<std::uint32_t>(
        std::max(least_tries_of_a_cell, least_tries_of_a_trap / std::max<std::size_t>(cells, 1)));
}

double mean_tries(const DeadEnd& dead_end, const std::vector<Cell>& cells) {
    double sum = 0;
    for (const CellId id : dead_end.cells) {
        sum += cells[id].tries;
    }
    return sum / static_cast<double>(dead_end.cells.size());
}

bool is_confirmed(const DeadEnd& dead_end, const std::vector<Cell>& cells) {
    return std::ranges::all_of(dead_end.cells, [&](CellId id) {
        return cells[id].tries >= tries_to_confirm(dead_end.cells.size());
    });
}

}  // namespace footfall::explore
