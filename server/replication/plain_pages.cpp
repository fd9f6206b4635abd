#include "server/replication/plain_pages.hpp"

namespace footfall::server {
namespace {

static_assert(static_cast<std::size_t>(wire::FieldType::MAX) + 1 == declared_type_names.size());

/// A list of the words, as any type of their size.
template <class Item>
auto list_of_words(flatbuffers::FlatBufferBuilder& builder, ConstRow words) {
    return flatbuffers::Offset<flatbuffers::Vector<Item>>{
        builder.CreateVector(words.data(), words.size()).o};
}

}  // namespace

PlainPages::Offset PlainPages::of_slot(const PageCache& cache, std::uint16_t slot) {
    const PageCache::Slot& from = cache.slots()[slot];
    const Fields fields = fields_of(*from.page, from.words);
    if (from.name.holder < snapshot::first_entity_holder) {
        const bool is_match = from.name.holder == snapshot::match_holder;
        return wire::CreatePage(builder_, slot,
                                is_match ? wire::Holder::game : wire::Holder::player, from.name.id,
                                0, fields);
    }
    const std::size_t kind = from.name.holder - snapshot::first_entity_holder;
    const auto name = builder_.CreateString(cache.book().declared().kinds[kind].name);
    return wire::CreatePage(builder_, slot, wire::Holder::entity, from.name.id, name, fields);
}

PlainPages::Offset PlainPages::of_empty_slot(std::uint16_t slot) {
    return wire::CreatePage(builder_, slot);
}

PlainPages::Offset PlainPages::of_event(const snapshot::PageBook& book, const Event& event,
                                        ConstRow words) {
    const std::span<const snapshot::Page> pages = book.of_event(event.type);
    const Fields fields = fields_of(pages[event.subject], words);
    const std::string_view kind = name_of(event.type, book.declared());
    const auto name = builder_.CreateString(kind.data(), kind.size());
    return wire::CreatePage(builder_, 0, wire::Holder::event, 0, name, fields,
                            event.subject + 1 < pages.size());
}

PlainPages::Fields PlainPages::fields_of(const snapshot::Page& page, ConstRow words) {
    fields_.clear();
    for (const snapshot::PagePart& part : page.parts) {
        const std::size_t count = std::size_t{part.items} * part.field->item_words();
        fields_.push_back(field_of(part, words.subspan(page.word_of(part, 0), count)));
    }
    return builder_.CreateVector(fields_);
}

flatbuffers::Offset<wire::Field> PlainPages::field_of(const snapshot::PagePart& part,
                                                      ConstRow words) {
    using enum DeclaredType;
    const DeclaredField& field = *part.field;
    flatbuffers::Offset<flatbuffers::Vector<std::int32_t>> ints;
    flatbuffers::Offset<flatbuffers::Vector<float>> numbers;
    flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<flatbuffers::String>>> texts;
    flatbuffers::Offset<flatbuffers::Vector<std::uint32_t>> ids;
    if (field.type == integer || field.type == boolean) {
        ints = list_of_words<std::int32_t>(builder_, words);
    } else if (field.type == number || field.type == vec3) {
        numbers = list_of_words<float>(builder_, words);
    } else if (field.type == text) {
        texts_.clear();
        for (std::size_t first = 0; first < words.size(); first += field.item_words()) {
            const std::string_view item = text_in(words.subspan(first, field.item_words()));
            texts_.push_back(builder_.CreateString(item.data(), item.size()));
        }
        texts = builder_.CreateVector(texts_);
    } else {
        ids = list_of_words<std::uint32_t>(builder_, words);
    }
    const auto name = builder_.CreateString(field.name);
    return wire::CreateField(builder_, name, static_cast<wire::FieldType>(field.type),
                             static_cast<std::uint16_t>(field.count),
                             static_cast<std::uint16_t>(part.first_item), ints, numbers, texts,
                             ids);
}

}  // namespace footfall::server
