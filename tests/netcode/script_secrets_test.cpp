// Two matches that differ only in what a client may not see must send it the very same bytes.

#include <deque>

#include "proto/schema/packets_generated.h"
#include "tests/netcode/common.hpp"
#include "tests/network/direct.hpp"

namespace footfall::test {
namespace {

/// Players 1 and 2 are in one team and player 3 in another. The secrets are player 1's.
constexpr const char* secrets_script = R"(
local function secrets()
  return {
    for_owner = { "int", visible = "owner" }, for_team = { "text", visible = "team" },
    for_server = { "number", visible = "server" }, open = "int",
  }
end
local match = state.match { owner = { "int", visible = "server" }, team = { "int", visible = "server" },
  server = { "int", visible = "server" }, after = { "int", visible = "server" } }
state.player(secrets())
local fields = secrets()
fields.owner = "player"
local Chest = state.entity("chest", fields)
local Mine = state.entity("mine", { owner = "player" }, { visible = "owner" })
local Ward = state.entity("ward", { owner = "player" }, { visible = "team" })
local told = event("told", { secret = "int" })

function on.start(params)
  match.owner, match.team, match.server, match.after = params.owner, params.team, params.server, params.after
end

function on.join(p)
  p.team = p.id <= 2 and 1 or 2
  if p.id == 1 then
    Chest.spawn { owner = p }
    Mine.spawn { owner = p }
    Ward.spawn { owner = p }
  end
end

function on.tick()
  local p = players.get(1)
  if not p then return end
  if now() == 60 then players.get(2).team = 2 end
  local for_team = now() < 60 and match.team or match.after
  local function fill(holder)
    holder.for_owner, holder.for_team = match.owner * now(), "plan " .. for_team * now()
    holder.for_server, holder.open = match.server * now() + random(), now()
  end
  fill(p)
  for chest in Chest.all() do fill(chest) end
  for mine in Mine.all() do mine.position = vec3(match.owner, now(), 0) end
  for ward in Ward.all() do ward.position = vec3(for_team, now(), 0) end
  told({ secret = match.owner }, p)
  told({ secret = for_team }, 1)
end
)";

constexpr std::size_t spectator = 3;
using Transcripts = std::array<std::vector<std::uint8_t>, 4>;

/// All that each of the three players and a spectator is sent, with one parameter changed.
Transcripts transcripts(bool packed, std::string_view changed) {
    server::SessionOptions options{.secret_seed = changed == "seed" ? 2U : 1U};
    for (const std::string_view name : {"owner", "team", "server", "after"}) {
        put_value(options.params, name, {std::int64_t{name == changed ? 999 : 1}});
    }
    server::Session session{server::host_scene(scripted(secrets_script)), 1, options};
    Transcripts heard;
    std::array<PlainPacket, 4> receipts;
    for (std::size_t id = 0; id < heard.size(); ++id) {
        session.connect(
            id, {.client_id = id + 1,
                 .role = id == spectator ? transport::Role::spectator : transport::Role::player});
        const PlainPacket hello{.hello = true, .format = packed, .extension = 1};
        session.receive(id, Payload{encode(hello, 0)}.bytes(), {});
    }
    SinkOf sink{[&](transport::ConnectionId id, Bytes payload) {
        append_payload(heard.at(id), payload);
        if (const wire::Snapshot* sent = wire::GetServerPacket(payload.data())->snapshot()) {
            receipts.at(id) = {.ack = sent->sequence(), .ack_bits = 0xFFFF'FFFF};
        }
    }};
    for (std::uint32_t tick = 1; tick <= 120; ++tick) {
        session.tick({}, sink);
        for (std::size_t id = 0; id < heard.size(); ++id) {
            session.receive(id, Payload{encode(receipts.at(id), tick)}.bytes(), {});
        }
    }
    REQUIRE(session.stats().script_errors == 0);
    return heard;
}

}  // namespace

TEST_CASE("a value marked owner, team or server changes no byte of another client's datagrams") {
    for (const bool packed : {true, false}) {
        CAPTURE(packed);
        const Transcripts usual = transcripts(packed, "");
        const auto who_notices = [&](std::string_view changed) {
            const Transcripts other = transcripts(packed, changed);
            std::string who;
            for (std::size_t id = 0; id < usual.size(); ++id) {
                who += usual.at(id) != other.at(id) ? "123s"[id] : '-';
            }
            return who;
        };
        CHECK(who_notices("owner") == "1---");
        CHECK(who_notices("team") == "12--");
        // Player 2 has left the team by then.
        CHECK(who_notices("after") == "1---");
        CHECK(who_notices("server") == "----");
        CHECK(who_notices("seed") == "----");
    }
}

}  // namespace footfall::test
