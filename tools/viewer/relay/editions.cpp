#include "tools/viewer/relay/editions.hpp"

#include <utility>

#include "tools/viewer/relay/messages.hpp"
#include "tools/viewer/relay/relays.hpp"

namespace footfall::viewer {

class Editions::Follower final : public Relay {
public:
    Follower(const Editions& editions, const Edition& first, Page& page)
        : editions_{editions}, page_{page}, number_{first.number}, relay_{first.make_relay(page)} {}

    void receive(std::string_view message) override { relay_->receive(message); }

    void poll() override {
        const std::shared_ptr<const Edition> latest = editions_.latest();
        if (latest->problem != problem_) {
            problem_ = latest->problem;
            page_.send_text(text_of(Json{{"type", "problem"}, {"message", problem_}}));
        }
        if (std::exchange(number_, latest->number) != latest->number) {
            follow(*latest);
        }
        relay_->poll();
    }

private:
    void follow(const Edition& edition) {
        auto* world = dynamic_cast<WorldRelay*>(relay_.get());
        if (world != nullptr && edition.local_scene) {
            world->reload(*edition.local_scene);
        } else {
            page_.send_text(text_of(Json{{"type", "refresh"}}));
        }
    }

    const Editions& editions_;
    Page& page_;
    std::uint64_t number_;
    std::string problem_;
    std::unique_ptr<Relay> relay_;
};

void Editions::publish(Result<Source> source) {
    Edition next = *latest();
    if (source) {
        const auto* local = std::get_if<LocalSource>(&*source);
        next = {.number = next.number + 1,
                .local_scene = local != nullptr ? std::optional{local->scene} : std::nullopt};
        next.make_relay =
            std::visit([](auto& each) { return relays_for(std::move(each)); }, *source);
    } else {
        next.problem = source.error().message;
    }
    auto edition = std::make_shared<const Edition>(std::move(next));
    const std::scoped_lock lock{mutex_};
    latest_.swap(edition);
}

std::shared_ptr<const Editions::Edition> Editions::latest() const {
    const std::scoped_lock lock{mutex_};
    return latest_;
}

std::unique_ptr<Relay> Editions::relay_for(Page& page) const {
    return std::make_unique<Follower>(*this, *latest(), page);
}

}  // namespace footfall::viewer
