#pragma once

#include <string_view>
#include <vector>

#include "proto/schema/packets_generated.h"
#include "server/replication/page_cache.hpp"

namespace footfall::server {

/// The most that a `wire::Page` and its place in a list add to `Page::plain_bytes`.
inline constexpr std::size_t plain_page_overhead_bytes = 120;
inline constexpr std::size_t plain_empty_page_bytes = 32;

/// Writes a script's pages in the plain format, which names every field, so that a client can read
/// them without running the script.
class PlainPages {
public:
    using Offset = flatbuffers::Offset<wire::Page>;

    explicit PlainPages(flatbuffers::FlatBufferBuilder& builder) : builder_{builder} {}

    Offset of_slot(const PageCache& cache, std::uint16_t slot);
    Offset of_empty_slot(std::uint16_t slot);
    /// `event.subject` says which of the event's pages these words are.
    Offset of_event(const snapshot::PageBook& book, const Event& event, ConstRow words);

private:
    using Fields = flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<wire::Field>>>;

    Fields fields_of(const snapshot::Page& page, ConstRow words);
    flatbuffers::Offset<wire::Field> field_of(const snapshot::PagePart& part, ConstRow words);

    flatbuffers::FlatBufferBuilder& builder_;
    std::vector<flatbuffers::Offset<wire::Field>> fields_;
    std::vector<flatbuffers::Offset<flatbuffers::String>> texts_;
};

}  // namespace footfall::server
