#include "tools/commands/test/shared_script.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tools/lib/io/text.hpp"

namespace footfall::testing {
namespace {

using RowCopies = std::array<RowCopy, 2>;

void list_unshared(SharedScript& shared, std::string_view sort, const auto& first,
                   const auto& second) {
    for (const auto* own : {&first, &second}) {
        for (const auto& item : *own) {
            if (!index_named(own == &first ? second : first, item.name)) {
                shared.uncompared.push_back(fmt::format(
                    "{} {} is {}", sort, io::in_quotes(item.name), own == &first ? "gone" : "new"));
            }
        }
    }
}

/// Of an array whose length has changed, the items that both have are shared.
RowCopies share_layout(SharedScript& shared, const std::string& owner, const Layout& first,
                       const Layout& second, Layout& layout) {
    const std::string sort = owner + "'s field";
    list_unshared(shared, sort, first.fields, second.fields);
    RowCopies copies;
    for (const DeclaredField& field : first.fields) {
        const DeclaredField* other = second.find(field.name);
        if (other == nullptr) {
            continue;
        }
        if (other->type != field.type) {
            shared.uncompared.push_back(
                fmt::format("{} {} has another type", sort, io::in_quotes(field.name)));
            continue;
        }
        const DeclaredField& both =
            layout.add({field.name, field.type, std::min(field.count, other->count),
                        std::max(field.text_bytes, other->text_bytes)});
        for (std::uint32_t i = 0; i < both.items(); ++i) {
            for (const std::size_t side : {0, 1}) {
                const DeclaredField& own = side == 0 ? field : *other;
                copies.at(side).items.push_back(
                    {own.first_word + i * own.item_words(), both.first_word + i * both.item_words(),
                     own.item_words(), field.type == DeclaredType::entity});
            }
        }
    }
    return copies;
}

/// Kinds of entity, or events.
template <class Item>
void share_list(SharedScript& shared, std::string_view sort, const std::vector<Item>& first,
                const std::vector<Item>& second, std::vector<Item>& list,
                std::vector<std::optional<RowCopy>> Numbering::* copies) {
    list_unshared(shared, sort, first, second);
    (shared.numberings[0].*copies).resize(first.size());
    (shared.numberings[1].*copies).resize(second.size());
    for (std::size_t i = 0; i < first.size(); ++i) {
        if (const std::optional<std::uint32_t> other = index_named(second, first[i].name)) {
            const auto index = static_cast<std::uint32_t>(list.size());
            RowCopies rows = share_layout(
                shared, fmt::format("{} {}", sort, io::in_quotes(first[i].name)), first[i].layout,
                second[*other].layout, list.emplace_back(Item{first[i].name}).layout);
            (shared.numberings[0].*copies)[i] = {index, std::move(rows[0].items)};
            (shared.numberings[1].*copies)[*other] = {index, std::move(rows[1].items)};
        }
    }
}

/// Adds the items that `all` lacks, and gives each item's index in it.
template <class Item>
std::vector<std::uint8_t> unite(const std::vector<Item>& items, std::vector<Item>& all) {
    std::vector<std::uint8_t> numbers;
    for (const Item& item : items) {
        if (!index_named(all, item.name)) {
            all.push_back(item);
        }
        numbers.push_back(static_cast<std::uint8_t>(index_named(all, item.name).value_or(0)));
    }
    return numbers;
}

}  // namespace

SharedScript share(const Declarations& first, const Declarations& second) {
    SharedScript shared;
    Declarations& declared = shared.declared;
    declared.buttons = first.buttons;
    const RowCopies match =
        share_layout(shared, "the match", first.match, second.match, declared.match);
    const RowCopies player =
        share_layout(shared, "a player", first.player, second.player, declared.player);
    for (const std::size_t side : {0, 1}) {
        const Declarations& own = side == 0 ? first : second;
        shared.numberings.at(side) = {.match = match.at(side),
                                      .player = player.at(side),
                                      .classes = unite(own.classes, declared.classes),
                                      .weapons = unite(own.weapons, declared.weapons),
                                      .moves = unite(own.moves, declared.moves)};
    }
    share_list(shared, "the kind", first.kinds, second.kinds, declared.kinds, &Numbering::kinds);
    share_list(shared, "the event", first.events, second.events, declared.events,
               &Numbering::events);
    return shared;
}

}  // namespace footfall::testing
