#include "proto/snapshot/event_record.hpp"

#include "proto/snapshot/row.hpp"

namespace footfall::snapshot {
namespace {

// clang-format off
namespace event_column {
enum : std::size_t {
    ticks_ago, type, player, position,
    other = position + 3, subject, amount, direction,
};
}

using EventLayout = Layout<
    Group<2, 3, 6, 13, 10, 13>,
    Group<6, 8, 11, 2>>;
// clang-format on

constexpr float event_units_per_metre = 256;
constexpr float amount_units = 100;

}  // namespace

void write_event(BitWriter& out, const TimedEvent& timed, std::uint64_t tick) {
    const Event& event = timed.event;
    EventLayout::Values row{};
    row[event_column::ticks_ago] = static_cast<std::uint32_t>(tick - timed.tick);
    row[event_column::type] = static_cast<std::uint32_t>(event.type);
    row[event_column::player] = event.player;
    put_vector(row, event_column::position, event.position, event_units_per_metre);
    row[event_column::other] = event.other;
    row[event_column::subject] = event.subject;
    row[event_column::amount] = to_units(event.amount, amount_units);
    row[event_column::direction] = static_cast<std::uint32_t>(event.direction);
    EventLayout::write(out, row);
}

std::optional<TimedEvent> read_event(BitReader& in, std::uint64_t tick) {
    const EventLayout::Values row = EventLayout::read(in);
    if (!in.ok() || row[event_column::ticks_ago] > tick || row[event_column::type] > UINT8_MAX) {
        return std::nullopt;
    }
    return TimedEvent{
        tick - row[event_column::ticks_ago],
        {.type = static_cast<EventType>(row[event_column::type]),
         .player = row[event_column::player],
         .position = vector_at(row, event_column::position, event_units_per_metre),
         .other = row[event_column::other],
         .subject = row[event_column::subject],
         .amount = from_units(row[event_column::amount], amount_units),
         .direction = known<Direction>(row[event_column::direction], direction_names.size())}};
}

}  // namespace footfall::snapshot
