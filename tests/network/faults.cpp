#include "tests/network/faults.hpp"

#include "proto/scene/table_codec.hpp"
#include "tests/network/direct.hpp"
#include "tests/network/test_network.hpp"

namespace footfall::test {
namespace {

constexpr int rounds = 14;
constexpr Time round_time = 700ms;
constexpr std::size_t max_guests = 5;

/// Each message changes fields of every visibility, and raises an event for some audience.
constexpr const char* ordeal_script = R"(
local match = state.match { notes = "int", serials = { "int", count = 400 } }
state.player {
  last = { "text", length = 512 },
  team_notes = { "int", visible = "team" },
  own_notes = { "int", visible = "owner" },
  secret = { "int", visible = "server" },
  dashes = { "int", visible = "owner" },
}
local Ward = state.entity("ward", { owner = "player", serial = { "int", visible = "owner" } },
  { visible = "team" })
local noted = event("noted", { serial = "int", text = { "text", length = 512, count = 2 } })
local dashed = event("dashed")
message("note", { serial = "int", text = { "text", length = 512 } })
button "dash"

function on.message(p, _, note)
  match.notes = match.notes + 1
  match.serials[note.serial * 37 % 400 + 1] = note.serial
  p.last, p.team_notes, p.own_notes, p.secret = note.text, match.notes, note.serial, note.serial
  p.team = random(0, 2)
  for ward in Ward.all() do
    if random(4) == 1 then ward:remove() else ward.position = p.position end
  end
  Ward.spawn { owner = p, serial = note.serial, position = p.position }
  local audiences = { p, random(2) }
  noted({ serial = note.serial, text = { note.text, note.text } }, audiences[random(3)])
end

function predicted.tick(p, input)
  if input.pressed.dash then
    p.dashes = p.dashes + 1
    p:launch(p.forward * 3)
    dashed()
  end
end
)";

Level wide_room(float view_distance) {
    Level level;
    const float half = 1.5F * view_distance;
    add_box(level.mesh, {{-half, 0, -half}, {half, 8, half}});
    for (const float x : {-0.8F, 0.0F, 0.8F}) {
        for (const float z : {-0.8F, 0.0F, 0.8F}) {
            level.spawns.push_back({.position = Vec3{x, 0, z} * view_distance});
            level.props.push_back({.position = Vec3{x, 0, z} * view_distance + Vec3{2, 0.5F, 2}});
        }
    }
    return level;
}

TestNetworkOptions options_for(std::uint64_t seed, float view_distance) {
    Random random{~seed};
    constexpr std::array<std::uint32_t, 4> rates{20, 30, 60, 60};
    constexpr std::array<std::uint64_t, 3> starts{0, (1ULL << 16U) - 200, (1ULL << 32U) - 200};
    const Scene scene = scene_of(view_distance > 0 ? wide_room(view_distance) : brawl_room(),
                                 rates.at(random.below(rates.size())));
    return {.scene = seed % 2 == 0 ? scripted(ordeal_script, scene) : scene,
            .seed = seed,
            .first_tick = starts.at(random.below(starts.size())),
            .session = {.interest = {view_distance}}};
}

class Ordeal {
public:
    Ordeal(std::uint64_t seed, float view_distance)
        : random_{seed}, network_{options_for(seed, view_distance)} {
        network_.on_tick = [this](const server::PlayedTick& tick) {
            for (const Player& player : tick.world.players) {
                paths_[player.id].push_back(player.position);
            }
        };
    }

    std::string run() {
        add_guest();
        add_guest();
        add_liar();
        for (int round = 0; round < rounds && broken_.empty(); ++round) {
            make_trouble();
            exchange_messages();
            network_.run(round_time);
            check(false);
        }
        calm_down();
        check(true);
        note(check_views(network_, guests_));
        note(network_.finish_and_verify());
        return broken_;
    }

private:
    void note(std::string problem) { broken_ = broken_.empty() ? std::move(problem) : broken_; }

    Time up_to(Time most) { return Time{random_.below(static_cast<std::uint32_t>(most.count()))}; }

    Link bad_link() {
        return {up_to(150ms), up_to(40ms), random_.between(0, 0.3F), random_.between(0, 0.1F),
                random_.between(0, 0.1F)};
    }

    void add_guest() {
        const bool watches = random_.chance(0.15F);
        Guest& guest = network_.add(
            {.behavior = random_.chance(0.5F) ? bots::Behavior::mixed : bots::Behavior::fight,
             .link = bad_link(),
             .name = "guest " + std::to_string(random_.below(1000)),
             .role = watches ? transport::Role::spectator : transport::Role::player,
             .has_level = random_.chance(0.7F),
             .client = {.predict = random_.chance(0.7F),
                        .down_kbit_s = random_.chance(0.3F) ? 64U : 0U,
                        .dialect = random_.chance(0.2F) ? snapshot::Dialect::first_release
                                                        : snapshot::latest_dialect}});
        guest.frame_time = 12ms + up_to(30ms);
        guest.clock_speed = 1 + static_cast<double>(random_.between(-0.002F, 0.002F));
        guest.on_tick = [this, &guest](const World& seen) { check_sight(guest, seen); };
        guests_.push_back(&guest);
    }

    Table note_of(std::uint32_t most_bytes) {
        return {{"serial", {++notes_}}, {"text", {std::string(random_.below(most_bytes), 'x')}}};
    }

    void exchange_messages() {
        for (Guest* guest : guests_) {
            if (!guest->playing() || guest->id() == 0 || !guest->extended()) {
                continue;
            }
            guest->next_presses = network_.scene().script ? 1U << first_script_button : 0;
            for (std::uint32_t count = random_.below(4); count > 0; --count) {
                const Result<> said =
                    guest->say("note", note_of(network_.scene().script ? 512 : 700));
                note(said ? "" : said.error().message);
                network_.tell(*guest, "note", note_of(random_.chance(0.2F) ? 3000 : 100));
            }
        }
    }

    /// What has arrived must be the start of what was sent, and in the end all of it.
    void check_messages(const std::vector<Message>& arrived, const std::vector<Message>& sent,
                        bool settled, const std::string& whose) {
        if (std::ranges::mismatch(arrived, sent).in1 != arrived.end()) {
            note("a message " + whose + " arrived twice, out of turn or changed");
        } else if (settled && arrived.size() != sent.size()) {
            note("a message " + whose + " was lost");
        }
    }

    /// A client with a good token and nothing else good about it.
    void add_liar() {
        liar_ = &network_.add_stranger();
        liar_->frame_time = 50ms;
        liar_->extension = static_cast<std::uint16_t>(random_.below(3));
        liar_->on_packet = [this](PlainPacket& packet) {
            const auto any = [&] { return static_cast<std::uint32_t>(random_.next()); };
            const auto extreme = [&] { return static_cast<std::int16_t>(any() | 0x7000U); };
            packet.first_tick = random_.chance(0.2F) ? random_.next() >> random_.below(40)
                                                     : liar_->tick + random_.below(90) - 20;
            packet.commands.assign(random_.below(40), {extreme(), extreme(), extreme(), extreme(),
                                                       static_cast<std::uint8_t>(any()), 255});
            packet.ack += random_.chance(0.3F) ? any() >> random_.below(32) : 0;
            packet.ack_bits |= any();
            packet.next_event += random_.chance(0.3F) ? any() >> random_.below(32) : 0;
            packet.next_message = any() >> random_.below(32);
            packet.messages.assign(random_.below(2),
                                   {random_.below(8), "lie", codec::encode_table(note_of(50))});
            packet.hello = random_.chance(0.2F);
            packet.format = static_cast<std::uint8_t>(random_.below(4));
            packet.wanted_chunks.assign(random_.below(3), any() >> random_.below(32));
            return true;
        };
        liar_->on_bytes = [this](std::vector<std::uint8_t>& bytes) {
            // All ones is a NaN in any float, and the largest value of any count or offset.
            for (int flips = random_.chance(0.3F) ? 4 : 0; flips > 0; --flips) {
                bytes[random_.below(static_cast<std::uint32_t>(bytes.size()))] = 0xFF;
            }
        };
    }

    void make_trouble() {
        Guest& victim = *guests_[random_.below(static_cast<std::uint32_t>(guests_.size()))];
        // A partition or a freeze lasts until its end is drawn, but never to a timeout.
        for (Guest* guest : guests_) {
            if (random_.chance(0.5F) || ++troubled_rounds_[guest] > 4) {
                troubled_rounds_[guest] = 0;
                guest->frozen = false;
                guest->up.loss = guest->up.loss < 1 ? guest->up.loss : 0;
                guest->down.loss = guest->down.loss < 1 ? guest->down.loss : 0;
                if (&victim == guest && random_.chance(0.3F)) {
                    return;
                }
            }
        }
        switch (random_.below(10)) {
            case 0:
                victim.use(bad_link());
                break;
            case 1:
                victim.up.loss = 1;
                break;
            case 2:
                victim.down.loss = 1;
                victim.up.loss = random_.chance(0.5F) ? 1 : victim.up.loss;
                break;
            case 3:
                victim.frozen = true;
                break;
            case 4:
                // A handshake belongs to the address at which it began.
                if (victim.playing()) {
                    network_.move(victim);
                }
                break;
            case 5:
                network_.stall_server(up_to(1200ms));
                break;
            case 6:
                crash();
                break;
            default:
                come_or_go(victim);
        }
    }

    void come_or_go(Guest& victim) {
        if (guests_.size() < max_guests && (guests_.size() == 1 || random_.chance(0.7F))) {
            add_guest();
            return;
        }
        victim.frozen = false;
        victim.leaving = true;
        victim.use({});
        std::erase(guests_, &victim);
    }

    void crash() {
        check(false);
        awaited_ = network_.crash_and_resume();
        network_.reconnect(*liar_);
        for (Guest* guest : guests_) {
            network_.reconnect(*guest);
        }
    }

    void calm_down() {
        liar_->on_packet = nullptr;
        liar_->on_bytes = nullptr;
        for (Guest* guest : guests_) {
            guest->frozen = false;
            guest->use({.latency = 10ms});
            guest->bot.reset();
        }
        // Long enough for the last throw to land and for its victim to come back.
        network_.run(2s);
        network_.run_until([&] { return quiet_for(1); }, 20s);
    }

    bool quiet_for(std::uint32_t seconds) {
        const World& world = network_.world();
        // With a script, no client can foresee where it will respawn.
        const bool awaits_respawn =
            network_.scene().script &&
            std::ranges::count(world.players, State::dead, &Player::state) > 0;
        const bool busy =
            awaits_respawn || !world.events.empty() || !world.projectiles.empty() ||
            std::ranges::any_of(world.props, [](const Prop& prop) { return !prop.asleep; }) ||
            std::ranges::any_of(guests_, [](const Guest* guest) { return !guest->playing(); });
        busy_at_ = busy || busy_at_ == 0 ? world.tick : busy_at_;
        return world.tick > busy_at_ + seconds * network_.scene().tick_rate;
    }

    /// However late, what a client has of another player must be a place where it really was.
    void check_sight(const Guest& guest, const World& seen) {
        for (const Player& other : seen.players) {
            const std::vector<Vec3>& path = paths_[other.id];
            const auto near = [&](Vec3 place) { return length(place - other.position) < 0.01F; };
            if (other.id != guest.id() && std::none_of(path.rbegin(), path.rend(), near)) {
                note("a client saw player " + std::to_string(other.id) + " where it never was");
            }
        }
    }

    void check(bool settled) {
        for (Guest* guest : guests_) {
            const std::string who = "client " + std::to_string(guest->identity.client_id);
            if (guest->client().phase() == client::ClientPhase::ended ||
                (settled && !guest->playing())) {
                note(who + " is not playing: " + guest->client().explanation());
            }
            if (guest->client().stats().bad_payloads != 0) {
                note(who + " was sent a payload that it could not read");
            }
            if (!guest->playing()) {
                continue;
            }
            const auto was = std::ranges::find(awaited_, guest->identity.client_id,
                                               &recording::Member::client_id);
            if (was != awaited_.end() && was->player != guest->id()) {
                note(who + " did not get its own character back");
            }
            const PressCounts& applied = network_.presses[guest->id()];
            if (!std::ranges::equal(applied, guest->presses, std::less_equal{})) {
                note("a press of " + who + " acted twice");
            }
            check_messages(network_.messages[guest->id()], guest->said, settled, "from " + who);
            check_messages(guest->heard, guest->told, settled, "to " + who);
            const std::uint64_t until = network_.world().tick - network_.scene().tick_rate / 2;
            note(check_events(network_, *guest, settled ? until : 0));
            if (settled) {
                note(applied == guest->presses ? "" : "a press of " + who + " was lost");
                note(check_game(network_, *guest));
            }
        }
        note(network_.script_errors.empty() ? "" : network_.script_errors[0]);
    }

    Random random_;
    std::map<PlayerId, std::vector<Vec3>> paths_;
    TestNetwork network_;
    std::vector<Guest*> guests_;  ///< Those that have not left.
    std::map<const Guest*, int> troubled_rounds_;
    Stranger* liar_ = nullptr;
    std::vector<recording::Member> awaited_;
    std::uint64_t busy_at_ = 0;
    std::int64_t notes_ = 0;
    std::string broken_;
};

}  // namespace

std::string simulate_faults(std::uint64_t seed, float view_distance) {
    return Ordeal{seed, view_distance}.run();
}

}  // namespace footfall::test
