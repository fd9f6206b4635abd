#include <doctest/doctest.h>

#include <list>

#include "tests/network/test_network.hpp"
#include "tools/bots/crew.hpp"

namespace footfall::test {
namespace {

using client::Decoding;

/// A bot that runs in a circle and jumps, and looks about as a swarm's bots do.
struct Looker {
    Looker(TestNetwork& network, std::shared_ptr<bots::Sightings> shared, bool exact_own = false)
        : sight{std::in_place, std::move(shared), exact_own} {
        const auto control = [this, &network](const Scene&, const World& world, PlayerId self) {
            if (!sight) {
                return Command{};
            }
            if (const std::uint64_t count = guest->client().stats().snapshots;
                std::exchange(snapshots, count) != count) {
                sight->note_datagram();
            }
            const Avatar* own = sight->look(world, self, network.now());
            seen_at = own != nullptr ? std::optional{own->position} : std::nullopt;
            if (sight->decoding() == Decoding::players) {
                guest->client().decode_players();
            }
            decoded = world.players.size();
            return make_command(0, 1, static_cast<float>(world.tick % 360), 0,
                                world.tick % 100 == 0 ? bit(Button::jump) : 0);
        };
        guest = &network.add({.client = {.predict = false,
                                         .controller = control,
                                         .decoding = sight->decoding(),
                                         .exact_own = exact_own}});
    }

    /// A walk covers a metre in half a second, and a sighting is newer than that.
    bool knows_its_place(const TestNetwork& network) const {
        return seen_at && length(horizontal(*seen_at - network.player(guest->id()).position)) < 1;
    }

    std::optional<bots::Sight> sight;
    Guest* guest = nullptr;
    std::uint64_t snapshots = 0;
    std::optional<Vec3> seen_at;
    std::size_t decoded = 0;
};

struct Flock {
    explicit Flock(std::size_t count, bool exact_own = false, TestNetworkOptions options = {})
        : network{std::move(options)} {
        while (bots.size() < count) {
            bots.emplace_back(network, shared, exact_own);
        }
        network.run(4s);
    }

    std::ptrdiff_t decoders() const {
        return std::ranges::count_if(bots, [](const Looker& bot) {
            return bot.sight && bot.sight->decoding() != Decoding::own;
        });
    }

    void check_all_know_their_places() const {
        for (const Looker& bot : bots) {
            CHECK((!bot.sight || bot.knows_its_place(network)));
            CHECK(bot.guest->client().stats().bad_payloads == 0);
        }
    }

    TestNetwork network;
    std::shared_ptr<bots::Sightings> shared = std::make_shared<bots::Sightings>();
    std::list<Looker> bots;
};

TEST_CASE("one lookout decodes for a session's bots, who see people too and get their own events") {
    Flock flock{4};
    const PlayerId person = flock.network.join().id();
    flock.network.run(1s);
    CHECK(flock.decoders() == 1);
    flock.check_all_know_their_places();
    CHECK(flock.shared->everyone().size() == 5);
    CHECK(flock.shared->find(person) != nullptr);

    const Looker& follower = flock.bots.back();
    CHECK(follower.decoded == 0);
    CHECK(std::ranges::any_of(follower.guest->events, [&](const snapshot::TimedEvent& timed) {
        return timed.event.type == EventType::jump && timed.event.player == follower.guest->id();
    }));
}

TEST_CASE("the server sends a bot that decodes no players as much as one that decodes them") {
    Flock flock{4};
    const auto bytes_of = [](const Looker& bot) {
        return static_cast<double>(bot.guest->client().stats().bytes_down);
    };
    const double lookout = bytes_of(flock.bots.front());
    const double follower = bytes_of(flock.bots.back());
    flock.network.run(3s);
    CHECK(bytes_of(flock.bots.back()) - follower ==
          doctest::Approx(bytes_of(flock.bots.front()) - lookout).epsilon(0.02));
}

TEST_CASE("when the lookout leaves, one other bot takes over, in a game with a script too") {
    Flock flock{4,
                false,
                {.scene = scripted("local match = state.match { ticks = 'int' }\n"
                                   "function on.tick() match.ticks = match.ticks + 1 end")}};
    Looker& lookout = flock.bots.front();
    const PlayerId gone = lookout.guest->id();
    lookout.sight.reset();
    lookout.guest->leaving = true;
    flock.network.run(5s);
    CHECK(flock.decoders() == 1);
    flock.check_all_know_their_places();
    CHECK(flock.shared->find(gone) == nullptr);
}

TEST_CASE("bots whose lookout sees nothing new decode for themselves") {
    Flock flock{3};
    flock.bots.front().guest->frozen = true;
    flock.network.run(4s);
    CHECK(flock.decoders() == 3);
    CHECK(flock.bots.back().knows_its_place(flock.network));
}

TEST_CASE("bots that ask for their own players need no lookout, and tell one another") {
    Flock flock{3, true};
    flock.bots.front().guest->frozen = true;
    flock.network.run(4s);
    CHECK(flock.decoders() == 1);
    const Looker& last = flock.bots.back();
    CHECK(last.knows_its_place(flock.network));
    REQUIRE(flock.shared->find(last.guest->id()) != nullptr);
    CHECK(flock.shared->find(last.guest->id())->position == last.seen_at);
}

TEST_CASE("threads get equal shares of the seats, and whole sessions where they can") {
    const auto dealt = bots::deal_seats({.count = 8, .sessions = 4}, 2);
    CHECK(dealt == std::vector<std::vector<std::uint32_t>>{{0, 1, 4, 5}, {2, 3, 6, 7}});
    CHECK(bots::deal_seats({.count = 5}, 3) ==
          std::vector<std::vector<std::uint32_t>>{{0, 1}, {2, 3}, {4}});
}

}  // namespace
}  // namespace footfall::test
