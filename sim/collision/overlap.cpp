#include "sim/collision/overlap.hpp"

#include "sim/collision/footing.hpp"
#include "sim/collision/volumes.hpp"
#include "sim/math/angle.hpp"

namespace footfall {
namespace {

constexpr int max_pushes = 24;
constexpr float max_shift_steps = 256;
/// A surface whose normal has less than this upward is too steep to be lifted by.
constexpr float steep_side = 0.7F;
/// How far above and around a buried capsule a free place is looked for.
constexpr float search_distance = 8;

/// The deepest contact among the bodies that `counts` accepts, with the level's first.
std::optional<Contact> contact_among(Vicinity& vicinity, const Capsule& capsule, auto counts) {
    const float slop = slop_at(capsule.bottom);
    std::optional<Contact> deepest;
    for (const Triangle* triangle : vicinity.select(bounds_of(capsule))) {
        if (deepest && deepest->body == 0 && triangle->body != 0) {
            break;
        }
        if (counts(triangle->body)) {
            keep_deepest(deepest, contact_with(*triangle, capsule, slop));
        }
    }
    return deepest;
}

/// Pushes in steps too short to cross a surface. On failure the capsule stays where it was. One
/// that `stays_down` is pushed level by a prop's steep side, which would squeeze it upward.
bool push_out(Vicinity& vicinity, Capsule& capsule, auto counts, bool stays_down = false) {
    Capsule trial = capsule;
    for (int i = 0; i < max_pushes; ++i) {
        const std::optional<Contact> contact = contact_among(vicinity, trial, counts);
        if (!contact) {
            capsule = trial;
            return true;
        }
        if (contact->depth >= 0.99F * capsule.radius) {
            break;
        }
        Vec3 away = contact->normal;
        if (stays_down && away.y > 0 && away.y < steep_side &&
            vicinity.solids().prop_index(contact->body)) {
            away = with_height(horizontal(away) / length_squared(horizontal(away)), 0);
        }
        trial.bottom += away * std::min(contact->depth, capsule.radius / 2);
    }
    return false;
}

constexpr auto any_body = [](BodyId /*body*/) { return true; };
constexpr auto level_only = [](BodyId body) { return body == 0; };

/// Goes as much of the way as the bodies that `counts` accepts allow.
void shift(Vicinity& vicinity, Capsule& capsule, Vec3 way, auto counts) {
    const float longest = capsule.radius / 2;
    const float steps = std::min(std::ceil(length(way) / longest), max_shift_steps);
    for (int i = 0; i < static_cast<int>(steps); ++i) {
        Capsule trial = capsule;
        trial.bottom += shortened(way / steps, longest);
        if (!push_out(vicinity, trial, counts)) {
            return;
        }
        capsule = trial;
    }
}

/// Whether a platform has passed the capsule's middle, which the level held back from `free_place`.
bool ran_over(const Body& platform, Vec3 free_place, const Capsule& capsule) {
    const Vec3 middle = upward(capsule.height / 2);
    const Vec3 from = free_place + middle;
    const Vec3 to = capsule.bottom + middle;
    return length(capsule.bottom - free_place) > capsule.radius &&
           std::ranges::any_of(platform.along(from, to, 0), [&](std::uint32_t index) {
               return ray_hit(platform.triangle(index), from, to).has_value();
           });
}

/// A fast platform could pass the capsule's axis in one tick and push it out the wrong side. So
/// the capsule is swept against it, from where it stood in the platform's frame a tick ago.
/// Returns whether it got out of the way. `carried` is how far its own support has taken it.
bool dodge(Vicinity& vicinity, Capsule& capsule, const Body& platform, Vec3 carried) {
    const Vec3 way = travel(capsule.bottom, platform.last_pose(), platform.pose()) - carried;
    if (length(way) <= capsule.radius / 2 ||
        !overlaps(grown(bounds_of(capsule), length(way)), platform.bounds())) {
        return true;
    }
    Capsule swept = capsule;
    swept.bottom += way;
    shift(vicinity, swept, -way, [&](BodyId body) { return body == platform.id(); });
    if (length(swept.bottom - capsule.bottom) > slop_at(capsule.bottom)) {
        shift(vicinity, capsule, swept.bottom - capsule.bottom, level_only);
    }
    return !ran_over(platform, swept.bottom, capsule);
}

/// Pushes a capsule to where it touches nothing, and is not shut up inside a platform or a prop.
bool set_free(Vicinity& vicinity, Capsule& capsule) {
    return push_out(vicinity, capsule, any_body) &&
           std::ranges::none_of(vicinity.solids().bodies(), [&](const Body& body) {
               return contains(body.bounds(), grown(bounds_of(capsule), -capsule.radius / 2)) &&
                      encloses(body.triangles(), capsule.bottom + upward(capsule.height / 2));
           });
}

/// For a capsule with no free place nearby. Props give way before it does, up to a point.
void squeeze(Vicinity& vicinity, Capsule& capsule, Jostle& jostle) {
    const Solids& solids = vicinity.solids();
    const auto platforms = [&](BodyId body) { return solids.is_platform(body); };
    const auto props = [&](BodyId body) { return solids.prop_index(body).has_value(); };
    const std::optional<Contact> pressing = contact_among(vicinity, capsule, platforms);
    if (!pressing) {
        return;
    }
    if (push_out(vicinity, capsule, [&](BodyId body) { return !props(body); })) {
        jostle.pressed_prop = contact_among(vicinity, capsule, props);
        jostle.crushed |=
            jostle.pressed_prop && jostle.pressed_prop->depth > crushing_share * capsule.radius;
    } else {
        jostle.crushed |= pressing->depth > capsule.radius / 8;
    }
}

/// Whether a prop that has just moved is all around the capsule's middle.
bool shut_in_prop(const Solids& solids, const Capsule& capsule) {
    const Vec3 middle = capsule.bottom + upward(capsule.height / 2);
    return std::ranges::any_of(solids.bodies(), [&](const Body& body) {
        return contains(body.bounds(), {middle, middle}) && !solids.is_platform(body.id()) &&
               body.moved() && encloses(body.triangles(), middle);
    });
}

/// Whether a platform is what forces a prop and a capsule together: by taking the capsule into
/// a prop that does not give way, or by pressing on the prop from its far side.
bool is_pressed_by_platform(const Solids& solids, const Capsule& capsule, const Contact& contact,
                            Vec3 carried) {
    const auto gone = [&](const Body& body) {
        return travel(capsule.bottom, body.last_pose(), body.pose());
    };
    const Body& prop = *solids.find(contact.body);
    // A face that has passed the capsule's axis no longer tells which side the prop came from.
    const Vec3 away =
        contact.depth < capsule.radius
            ? contact.normal
            : normalized(capsule.bottom + upward(capsule.height / 2) - prop.pose().position);
    const float advance = -dot(carried, away);
    if (advance > 0 && -dot(gone(prop), away) < advance / 2) {
        return true;
    }
    return std::ranges::any_of(solids.bodies(), [&](const Body& body) {
        return solids.is_platform(body.id()) && overlaps(body.bounds(), prop.bounds()) &&
               dot(gone(body) - carried, away) > slop_at(capsule.bottom);
    });
}

/// A prop never passes through a capsule. Where it has no room, a platform behind it crushes the
/// capsule, and otherwise the capsule comes out.
void keep_out_of_props(Vicinity& vicinity, Capsule& capsule, Vec3 start, bool stuck,
                       Jostle& jostle) {
    const Solids& solids = vicinity.solids();
    const auto props = [&](BodyId body) { return solids.prop_index(body).has_value(); };
    const std::optional<Contact> contact =
        stuck ? contact_among(vicinity, capsule, props) : std::nullopt;
    const bool deep = contact && contact->depth > crushing_share * capsule.radius;
    if (deep && is_pressed_by_platform(solids, capsule, *contact, capsule.bottom - start)) {
        jostle.crushed = true;
    } else if (deep || shut_in_prop(solids, capsule)) {
        unbury(vicinity, capsule);
    }
}

float turn_of(const Body& body) {
    const Vec3 ahead = rotated({0, 0, -1}, inverse(body.last_pose().rotation));
    return yaw_of(horizontal(rotated(ahead, body.pose().rotation)));
}

}  // namespace

std::optional<Contact> deepest_contact(Vicinity& vicinity, const Capsule& capsule) {
    return contact_among(vicinity, capsule, any_body);
}

float depth_in_props(Vicinity& vicinity, const Capsule& capsule) {
    const Solids& solids = vicinity.solids();
    if (!solids.any_body_meets(bounds_of(capsule))) {
        return 0;
    }
    const auto props = [&](BodyId body) { return solids.prop_index(body).has_value(); };
    return contact_among(vicinity, capsule, props).value_or(Contact{}).depth;
}

void unbury(Vicinity& vicinity, Capsule& capsule) {
    // The short way out is wrong for a head that pokes up through the only floor.
    Capsule trial = capsule;
    if (set_free(vicinity, trial) &&
        (trial.bottom.y >= capsule.bottom.y - 0.001F ||
         vicinity.floor_below(trial.bottom + upward(capsule.radius), capsule.height / 2))) {
        capsule = trial;
        return;
    }
    const auto try_at = [&](Vec3 offset) {
        trial.bottom = capsule.bottom + offset;
        return set_free(vicinity, trial) && trial.bottom.y >= capsule.bottom.y - 0.001F;
    };
    const float step = capsule.radius / 2;
    for (int i = 1; static_cast<float>(i) * step < search_distance; ++i) {
        const float distance = static_cast<float>(i) * step;
        bool found = try_at(upward(distance));
        // Sideways only once climbing by the capsule's own height has not helped.
        for (int yaw = 0; yaw < 360 && !found && distance > capsule.height; yaw += 45) {
            const Vec2 aside = heading(static_cast<float>(yaw)) * (distance - capsule.height);
            found = try_at(with_height(aside, 0));
        }
        if (found) {
            capsule = trial;
            return;
        }
    }
}

Jostle make_way(Vicinity& vicinity, Capsule& capsule, BodyId support, bool grounded, Rules rules) {
    const Solids& solids = vicinity.solids();
    const Vec3 start = capsule.bottom;
    Jostle jostle;
    if (const Body* body = solids.find(support); body != nullptr && body->moved()) {
        const Vec3 way = travel(capsule.bottom, body->last_pose(), body->pose());
        // A prop that leaps has been put back at its start, and takes nobody with it.
        if (solids.is_platform(support) || length(way) < capsule.height) {
            const Vec3 free_place = capsule.bottom + way;
            shift(vicinity, capsule, way, level_only);
            jostle.held_back_vertically =
                std::fabs(capsule.bottom.y - free_place.y) > slop_at(free_place);
            jostle.crushed = solids.is_platform(support) && ran_over(*body, free_place, capsule);
            jostle.turn = body->pose().rotation == body->last_pose().rotation ? 0 : turn_of(*body);
        }
    }

    const Vec3 carried_to = capsule.bottom;
    jostle.carried = carried_to - start;
    const Vec3 carried = rules.has(Correction::platform_frame) ? jostle.carried : Vec3{};
    bool near = false;
    for (const Body& body : solids.bodies()) {
        if (solids.is_platform(body.id()) && body.id() != support &&
            !dodge(vicinity, capsule, body, carried)) {
            jostle.crushed = true;
        }
        near = near || (overlaps(bounds_of(capsule), body.bounds()) && body.moved());
    }
    const bool stays_down = grounded && rules.has(Correction::grounded_against_props);
    const bool stuck = near && !push_out(vicinity, capsule, any_body, stays_down);
    if (stuck) {
        squeeze(vicinity, capsule, jostle);
    }
    if (near && !jostle.crushed && rules.has(Correction::props_rest_on_riders)) {
        keep_out_of_props(vicinity, capsule, start, stuck, jostle);
    }
    jostle.pushed = capsule.bottom != carried_to;
    return jostle;
}

Vec3 coming_push(Vicinity& vicinity, const Capsule& capsule, BodyId deck) {
    const Solids& solids = vicinity.solids();
    const Box lookout = grown(bounds_of(capsule), platform_lookout);
    Vec3 push;
    for (BodyId id = 1; solids.is_platform(id); ++id) {
        const Box& bounds = solids.bodies()[id - 1].bounds();
        if (id == deck || !overlaps(lookout, bounds)) {
            continue;
        }
        const Vec3 way =
            solids.coming_travel(id, capsule.bottom) - solids.coming_travel(deck, capsule.bottom);
        if (overlaps(grown(bounds_of(capsule), length(way)), bounds)) {
            Capsule swept = capsule;
            shift(vicinity, swept, -way, [&](BodyId body) { return body == id; });
            const Vec3 held_back = swept.bottom - capsule.bottom + way;
            push += length(held_back) > slop_at(capsule.bottom) ? held_back : Vec3{};
        }
    }
    return push;
}

}  // namespace footfall
