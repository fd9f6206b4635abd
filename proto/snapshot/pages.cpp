#include "proto/snapshot/pages.hpp"

#include "proto/snapshot/row.hpp"
#include "sim/math/angle.hpp"

namespace footfall::snapshot {
namespace {

constexpr float entity_units_per_metre = 256;
constexpr float entity_units_per_degree = 1024 / 360.0F;
constexpr std::array<unsigned, 3> position_orders{13, 10, 13};
constexpr unsigned yaw_order = 9;
constexpr unsigned text_length_bits = 10;
constexpr unsigned holder_bits = 6;

/// What a `wire::Field` adds to its name and its items, and a text to its words.
constexpr std::size_t plain_part_bytes = 56;
constexpr std::size_t plain_text_bytes = 8;

static_assert(max_text_bytes < 1U << text_length_bits);
static_assert(first_entity_holder + max_declared_kinds <= 1U << holder_bits);
static_assert(plain_part_bytes + 64 + plain_text_bytes + 4 + max_text_bytes <= max_page_bytes,
              "the longest text must fit in a page, with its field's name");

void add_items(const DeclaredField& field, Precision precision, ConstRow defaults,
               std::vector<Page>& pages) {
    const std::size_t part_bytes = plain_part_bytes + field.name.size();
    const std::size_t item_bytes =
        4 * field.item_words() + (field.type == DeclaredType::text ? plain_text_bytes : 0);
    for (std::uint32_t item = 0; item < field.items(); ++item) {
        const std::uint32_t word = field.first_word + item * field.item_words();
        if (pages.empty() || pages.back().visible != field.visible ||
            pages.back().plain_bytes + (item == 0 ? part_bytes : 0) + item_bytes > max_page_bytes) {
            pages.push_back({.visible = field.visible, .first_word = word});
        }
        Page& page = pages.back();
        if (item == 0 || page.parts.empty()) {
            page.parts.push_back({&field, item, 0, precision});
            page.plain_bytes += part_bytes;
        }
        ++page.parts.back().items;
        page.plain_bytes += item_bytes;
        page.defaults =
            defaults.subspan(page.first_word, word + field.item_words() - page.first_word);
    }
}

std::vector<Page> pages_of(const footfall::Layout& layout, bool is_entity) {
    std::vector<Page> pages;
    for (const Visibility visible : {Visibility::all, Visibility::team, Visibility::owner}) {
        for (const DeclaredField& field : layout.fields) {
            Precision precision = Precision::exact;
            if (is_entity && field.first_word <= EntityKind::yaw_word) {
                precision = field.type == DeclaredType::vec3 ? Precision::position : Precision::yaw;
            }
            if (field.visible == visible) {
                add_items(field, precision, layout.defaults, pages);
            }
        }
    }
    return pages;
}

std::uint32_t units_in(const PagePart& part, ConstRow word) {
    return part.precision == Precision::yaw
               ? to_units(wrapped(real_in(word)), entity_units_per_degree)
               : to_units(real_in(word), entity_units_per_metre);
}

void put_units(const PagePart& part, std::uint32_t units, footfall::Row word) {
    put_real(part.precision == Precision::yaw ? wrapped(from_units(units, 1) * (360.0F / 1024))
                                              : from_units(units, entity_units_per_metre),
             word);
}

unsigned order_of(const PagePart& part, std::size_t word) {
    return part.precision == Precision::yaw ? yaw_order : position_orders.at(word);
}

bool is_real(DeclaredType type) {
    return type == DeclaredType::number || type == DeclaredType::vec3;
}

bool read_text(BitReader& in, const DeclaredField& field, footfall::Row item) {
    const std::uint32_t length = in.read(text_length_bits);
    if (length > field.text_bytes) {
        return false;
    }
    std::ranges::fill(item, 0);
    item[0] = length;
    for (std::uint32_t i = 0; i < length; ++i) {
        item[1 + i / 4] |= in.read(8) << (8 * (i % 4));
    }
    return true;
}

bool read_item(BitReader& in, const PagePart& part, footfall::Row item) {
    const DeclaredType type = part.field->type;
    if (type == DeclaredType::text) {
        return read_text(in, *part.field, item);
    }
    for (std::size_t i = 0; i < item.size(); ++i) {
        if (part.precision != Precision::exact) {
            put_units(part, in.read_number(order_of(part, i)), item.subspan(i));
        } else if (is_real(type)) {
            item[i] = in.read(32);
        } else {
            item[i] = type == DeclaredType::boolean ? in.read(1) : in.read_sized();
        }
    }
    return true;
}

}  // namespace

PageBook::PageBook(const Declarations& declared) : declared_{declared} {
    for (std::size_t holder = 0; holder < first_entity_holder + declared.kinds.size(); ++holder) {
        holders_.push_back(pages_of(layout_of(holder), holder >= first_entity_holder));
    }
    for (const Signal& event : declared.events) {
        events_.push_back(pages_of(event.layout, false));
    }
}

const footfall::Layout& PageBook::layout_of(std::size_t holder) const {
    if (holder >= first_entity_holder) {
        return declared_.kinds[holder - first_entity_holder].layout;
    }
    return holder == match_holder ? declared_.match : declared_.player;
}

std::span<const Page> PageBook::of_event(EventType type) const {
    static const Page empty;
    const std::size_t index = script_index(type);
    return index < events_.size() && !events_[index].empty() ? std::span{events_[index]}
                                                             : std::span{&empty, 1};
}

const Page* PageBook::find(PageName name) const {
    const bool exists = name.holder < holders_.size() &&
                        name.index < holders_[name.holder].size() &&
                        (name.holder == match_holder) == (name.id == 0);
    return exists ? &holders_[name.holder][name.index] : nullptr;
}

void write_page_name(BitWriter& out, PageName name) {
    out.write(name.holder, holder_bits);
    out.write_sized(name.id);
    out.write_sized(name.index);
}

PageName read_page_name(BitReader& in) {
    return {static_cast<std::uint8_t>(in.read(holder_bits)), in.read_sized(),
            static_cast<std::uint16_t>(in.read_sized())};
}

void round_item(const PagePart& part, footfall::Row item) {
    for (std::size_t i = 0; part.precision != Precision::exact && i < item.size(); ++i) {
        put_units(part, units_in(part, item.subspan(i)), item.subspan(i));
    }
}

void write_item(BitWriter& out, const PagePart& part, ConstRow item) {
    const DeclaredType type = part.field->type;
    if (type == DeclaredType::text) {
        const std::string_view text = text_in(item);
        out.write(text.size(), text_length_bits);
        for (const char letter : text) {
            out.write(static_cast<std::uint8_t>(letter), 8);
        }
        return;
    }
    for (std::size_t i = 0; i < item.size(); ++i) {
        if (part.precision != Precision::exact) {
            out.write_number(units_in(part, item.subspan(i)), order_of(part, i));
        } else if (is_real(type)) {
            out.write(item[i], 32);
        } else if (type == DeclaredType::boolean) {
            out.write_flag(item[i] != 0);
        } else {
            out.write_sized(item[i]);
        }
    }
}

void write_whole_page(BitWriter& out, const Page& page, ConstRow words) {
    write_items(out, page, words, [&](std::size_t first, std::size_t count) {
        return !std::ranges::equal(words.subspan(first, count),
                                   page.defaults.subspan(first, count));
    });
}

void reset_page(const Page& page, footfall::Row words) {
    page.for_each_item([&](const PagePart& /*part*/, std::size_t first, std::size_t count) {
        std::ranges::copy(page.defaults.subspan(first, count), words.subspan(first).begin());
    });
}

bool read_items(BitReader& in, const Page& page, footfall::Row words) {
    bool fits = true;
    page.for_each_item([&](const PagePart& part, std::size_t first, std::size_t count) {
        fits = fits && (!in.read_flag() || read_item(in, part, words.subspan(first, count)));
    });
    return fits && in.ok();
}

}  // namespace footfall::snapshot
