#pragma once

// Reading FlatBuffers that anyone may have written. Only for source files that use generated code.

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include <flatbuffers/flatbuffers.h>

namespace footfall::flat {

static_assert(std::endian::native == std::endian::little, "stored arrays are copied as they are");

/// The same bytes at an address that suits any scalar; `copy` holds them if they had to move.
inline std::span<const std::uint8_t> aligned(std::span<const std::uint8_t> bytes,
                                             std::vector<std::uint8_t>& copy) {
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(double) == 0) {
        return bytes;
    }
    copy.assign(bytes.begin(), bytes.end());
    return copy;
}

/// Null unless the bytes, which must be aligned to 8, hold a well-formed `Table`.
template <class Table>
const Table* verified_root(std::span<const std::uint8_t> bytes, std::size_t max_tables) {
    constexpr flatbuffers::uoffset_t max_depth = 8;
    flatbuffers::Verifier verifier{bytes.data(), bytes.size(), max_depth,
                                   static_cast<flatbuffers::uoffset_t>(max_tables)};
    return verifier.VerifyBuffer<Table>(nullptr) ? flatbuffers::GetRoot<Table>(bytes.data())
                                                 : nullptr;
}

template <class Stored>
std::size_t size_of(const flatbuffers::Vector<Stored>* vector) {
    return vector != nullptr ? vector->size() : 0;
}

/// A vector of scalars or structs, which may be absent. It copies bytes, because the verifier
/// checks the alignment of a vector's length but not that of its elements.
template <class Item, class Stored>
std::vector<Item> copied(const flatbuffers::Vector<Stored>* vector) {
    static_assert(sizeof(Item) == sizeof(std::remove_pointer_t<Stored>));
    static_assert(std::is_trivially_copyable_v<Item>);
    std::vector<Item> items(size_of(vector));
    if (!items.empty()) {
        std::memcpy(static_cast<void*>(items.data()), vector->Data(), items.size() * sizeof(Item));
    }
    return items;
}

/// A struct with the layout of `Item`, which may be absent.
template <class Item, class Stored>
Item value_or_default(const Stored* stored) {
    return stored != nullptr ? std::bit_cast<Item>(*stored) : Item{};
}

/// Cut to `max_bytes`: any number of tables may point at one long string.
inline std::string text_of(const flatbuffers::String* text, std::size_t max_bytes) {
    return text != nullptr ? std::string{text->string_view().substr(0, max_bytes)} : std::string{};
}

inline std::span<const std::uint8_t> bytes_of(const flatbuffers::Vector<std::uint8_t>* vector) {
    return vector != nullptr ? std::span{vector->data(), vector->size()}
                             : std::span<const std::uint8_t>{};
}

inline std::span<const std::uint8_t> bytes_of(const flatbuffers::FlatBufferBuilder& builder) {
    return {builder.GetBufferPointer(), builder.GetSize()};
}

}  // namespace footfall::flat
