#include "client/core/client_protocol.hpp"

#include <tuple>

#include "proto/link/terms.hpp"
#include "proto/scene/flat.hpp"
#include "proto/snapshot/plain.hpp"
#include "sim/tick/fingerprint.hpp"

namespace footfall::client {
namespace {

using namespace std::chrono_literals;

constexpr transport::Time hello_period = 100ms;
/// A chunk is asked for again after two round trips and this.
constexpr transport::Time chunk_patience = 200ms;
constexpr transport::Time max_round_trip = 1s;
/// Messages are sent again after a round trip, the wait for a snapshot, and this.
constexpr transport::Time message_patience = 60ms;
/// What a payload has room for beside its other fields.
constexpr std::size_t max_message_list_bytes = 1100;

SessionTerms terms_of(const wire::Welcome& welcome) {
    return {.tick_rate = welcome.tick_rate(),
            .interval = welcome.snapshot_interval(),
            .seed = welcome.seed(),
            .fingerprint = welcome.fingerprint(),
            .tuning_bytes = welcome.tuning_bytes(),
            .tuning_hash = welcome.tuning_hash(),
            .level_bytes = welcome.level_bytes(),
            .level_hash = welcome.level_hash(),
            .script_bytes = welcome.script_bytes(),
            .script_hash = welcome.script_hash(),
            .generation = welcome.generation(),
            .dialect = snapshot::agreed_dialect(welcome.extension())};
}

SnapshotPart part_of(const wire::Snapshot& sent) {
    return {sent.tick(),  sent.player(),      sent.next_command(),          sent.timed_tick(),
            sent.early(), sent.first_event(), flat::bytes_of(sent.packed())};
}

}  // namespace

struct ClientProtocol::Writer {
    flatbuffers::FlatBufferBuilder builder{transport::max_payload_bytes};
    snapshot::BitWriter bits;
    std::vector<std::uint32_t> wanted_chunks;
    std::array<flatbuffers::Offset<wire::Message>, link::max_packet_messages> messages;
};

ClientProtocol::ClientProtocol(ClientOptions options)
    : options_{std::move(options)}, writer_{std::make_unique<Writer>()} {}

ClientProtocol::~ClientProtocol() = default;

void ClientProtocol::receive(transport::Bytes payload, transport::Time now) {
    if (failure_.empty() && !read(payload, now)) {
        ++bad_payloads_;
    }
}

bool ClientProtocol::read(transport::Bytes payload, transport::Time now) {
    const auto* packet = flat::verified_root<wire::ServerPacket>(payload, link::max_packet_tables);
    if (packet == nullptr) {
        return false;
    }
    if (const wire::Snapshot* sent = packet->snapshot(); sent != nullptr && match_) {
        return read_snapshot(*sent, now);
    }
    if (const wire::Welcome* welcome = packet->welcome(); welcome != nullptr) {
        if (welcome->echo() != 0 || !terms_) {
            round_trip_ =
                transport::Time{static_cast<std::uint32_t>(now.count()) - welcome->echo()};
        }
        if (!terms_ || link::ahead_of(welcome->generation(), terms_->generation) > 0) {
            accept(terms_of(*welcome));
        }
    }
    const wire::Chunk* chunk = packet->chunk();
    return chunk == nullptr || !download_ || chunk->generation() != terms_->generation ||
           download_->receive(chunk->index(), flat::bytes_of(chunk->bytes()));
}

bool ClientProtocol::read_snapshot(const wire::Snapshot& sent, transport::Time now) {
    ClientMatch& match = *newest_match();
    if (sent.generation() != match.terms().generation) {
        return true;
    }
    message_outbox_.acknowledge(sent.next_message());
    const Reading reading = match.receive(part_of(sent));
    if (reading == Reading::whole && arrivals_.merge(sent.sequence(), 1) != 0 &&
        arrivals_.newest() == sent.sequence()) {
        newest_arrived_at_ = now;
        if (sent.round_trip_ms() != 0 || sent.next_command() != 0) {
            round_trip_ = std::chrono::milliseconds{sent.round_trip_ms()};
        }
    }
    return reading != Reading::malformed;
}

void ClientProtocol::accept(const SessionTerms& terms) {
    if (const Result<> checked = check_terms(terms); !checked) {
        failure_ = checked.error().message;
        return;
    }
    if (terms_ && std::tie(terms.tick_rate, terms.interval, terms.dialect) !=
                      std::tie(terms_->tick_rate, terms_->interval, terms_->dialect)) {
        failure_ = "the server has changed its rates or its protocol during the session";
        return;
    }
    terms_ = terms;
    const ClientMatch* known = newest_match();
    const bool same_level = known != nullptr && known->terms().level_hash == terms.level_hash;
    download_.emplace(terms, options_.scenes, same_level ? &known->scene() : nullptr);
    if (match_) {
        match_->retire();
    }
}

void ClientProtocol::load() {
    scene_bytes_ = download_->needed_bytes();
    Result<Scene> scene = download_->finish();
    download_.reset();
    if (!scene) {
        failure_ = scene.error().message;
        return;
    }
    if (options_.predict && terms_->fingerprint != fingerprint(*scene)) {
        options_.predict = false;
        warning_ =
            "prediction is off: this build and the server's have different fingerprints, so they "
            "do not simulate alike; build both from the same version";
    }
    auto loaded = std::make_unique<ClientMatch>(std::move(*scene), *terms_, options_, outbox_);
    if (match_) {
        loaded->continue_messages(*newest_match());
    }
    (match_ ? successor_ : match_) = std::move(loaded);
    hello_due_ = transport::Time::min();
}

transport::Bytes ClientProtocol::update(transport::Time now) {
    if (!failure_.empty()) {
        return {};
    }
    if (successor_ && successor_->can_take_over()) {
        successor_->take_over(*match_);
        match_ = std::move(successor_);
        if (download_) {
            match_->retire();
        }
    }
    if (match_) {
        unsent_commands_ += match_->update(link::seconds_of(now),
                                           link::seconds_of(std::min(round_trip_, max_round_trip)));
    }
    // Last, when the match has given out the messages that it holds.
    if (download_ && download_->complete() && download_->load_level()) {
        load();
    }
    if (!failure_.empty()) {
        return {};
    }
    return arrivals_.bits() == 0 ? greeting(now) : report(now);
}

transport::Bytes ClientProtocol::due_refetch(transport::Time now) {
    const bool awaits_scene = download_ || (successor_ && successor_->replica().tick() == 0);
    return awaits_scene && arrivals_.bits() != 0 && failure_.empty() ? greeting(now)
                                                                     : transport::Bytes{};
}

std::uint32_t ClientProtocol::next_event() const {
    return current_match() != nullptr ? current_match()->replica().next_event() : 0;
}

transport::Bytes ClientProtocol::greeting(transport::Time now) {
    std::vector<std::uint32_t>& wanted = writer_->wanted_chunks;
    wanted.clear();
    if (download_) {
        download_->add_wanted(now, 2 * std::min(round_trip_, max_round_trip) + chunk_patience,
                              wanted);
    }
    if (wanted.empty() && now < hello_due_) {
        return {};
    }
    hello_due_ = now + hello_period;
    flatbuffers::FlatBufferBuilder& builder = writer_->builder;
    builder.Clear();
    const auto hello = wire::CreateHello(
        builder, current_match() != nullptr, wire::Format::packed,
        options_.predict || options_.exact_own, options_.down_kbit_s,
        static_cast<std::uint32_t>(now.count()), static_cast<std::uint16_t>(options_.dialect));
    const auto chunks = builder.CreateVector(wanted);
    wire::ClientPacketBuilder packet{builder};
    packet.add_sequence(++sequence_);
    packet.add_hello(hello);
    packet.add_wanted_chunks(chunks);
    packet.add_generation(terms_ ? terms_->generation : 0);
    builder.Finish(packet.Finish());
    return flat::bytes_of(builder);
}

transport::Bytes ClientProtocol::report(transport::Time now) {
    const std::uint32_t apart = link::ticks_apart(options_.send_rate, terms_->tick_rate);
    if (unsent_commands_ < apart && now < send_due_) {
        return {};
    }
    // Commands set the pace; the clock only keeps acknowledgements going while there are none.
    const transport::Time period = transport::Time{1s} * apart / terms_->tick_rate;
    send_due_ = now + (std::exchange(unsent_commands_, 0) > 0 ? 2 * period : period);

    flatbuffers::FlatBufferBuilder& builder = writer_->builder;
    builder.Clear();
    const std::span<const link::TimedCommand> commands = outbox_.unacked();
    flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> packed;
    if (!commands.empty()) {
        link::write_commands(writer_->bits, commands, terms_->dialect);
        packed = builder.CreateVector(writer_->bits.bytes().data(), writer_->bits.bytes().size());
    }
    const auto delay = std::clamp<std::int64_t>((now - newest_arrived_at_) / 1ms, 0, UINT16_MAX);
    builder.Finish(wire::CreateClientPacket(
        builder, ++sequence_, arrivals_.newest(), arrivals_.bits(),
        static_cast<std::uint16_t>(delay), next_event(),
        commands.empty() ? 0 : commands.front().tick, packed, 0, 0, 0, 0, 0,
        newest_match()->replica().inbox().next_piece(), terms_->generation));
    return flat::bytes_of(builder);
}

Result<> ClientProtocol::send_message(const link::EncodedMessage& message) {
    if (!match_ || match_->player() == 0) {
        return fail("only a client that has a player in the match can send a message");
    }
    if (terms_->dialect == snapshot::Dialect::first_release) {
        return fail("this server is too old to take messages");
    }
    return message_outbox_.add(message, match_->scene());
}

transport::Bytes ClientProtocol::due_messages(transport::Time now) {
    const link::MessageQueue& queue = message_outbox_.queue();
    if (queue.size() == 0) {
        return {};
    }
    const transport::Time interval = transport::Time{1s} * terms_->interval / terms_->tick_rate;
    const std::uint64_t first = message_outbox_.next_due(
        now, std::min(round_trip_, max_round_trip) + interval + message_patience);
    if (first == queue.end()) {
        return {};
    }
    flatbuffers::FlatBufferBuilder& builder = writer_->builder;
    builder.Clear();
    std::size_t count = 0;
    for (; first + count < queue.end() && count < link::max_packet_messages; ++count) {
        const snapshot::MessagePiece piece = queue.piece(first + count);
        if (builder.GetSize() + 4 * count + snapshot::plain::size_of(piece) >
            max_message_list_bytes) {
            break;
        }
        writer_->messages[count] = snapshot::plain::to_wire(builder, piece, first + count);
    }
    message_outbox_.sent_until(first + count);
    const auto messages = builder.CreateVector(writer_->messages.data(), count);
    wire::ClientPacketBuilder packet{builder};
    packet.add_sequence(++sequence_);
    packet.add_next_event(next_event());
    packet.add_next_message(newest_match()->replica().inbox().next_piece());
    packet.add_generation(terms_->generation);
    packet.add_messages(messages);
    builder.Finish(packet.Finish());
    return flat::bytes_of(builder);
}

ClientStats ClientProtocol::stats() const {
    ClientStats stats{
        .round_trip_ms = std::chrono::duration<float, std::milli>{round_trip_}.count(),
        .loss = arrivals_.loss(),
        .bad_payloads = bad_payloads_,
        .scene_bytes_received = download_ ? download_->received_bytes() : scene_bytes_,
        .scene_bytes = download_ ? download_->needed_bytes() : scene_bytes_};
    if (match_) {
        match_->add_figures(stats);
    }
    return stats;
}

}  // namespace footfall::client
