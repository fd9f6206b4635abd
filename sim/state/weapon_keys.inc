// The one list of a weapon's keys, as tuning_keys.inc is of the others. A key that is added here is
// zero in every weapon that does not set it, so zero must mean "as before".
//
//   WEAPON_KEY(key, Type, unit, least, most, meaning)
//   WEAPON_FEATURE(key, Type, unit, least, most, probe, meaning)  for what the first release lacked

#ifndef WEAPON_FEATURE
#define WEAPON_FEATURE WEAPON_KEY
#endif

// clang-format off
WEAPON_KEY(speed, Real, "m/s", 0.1F, 2000,
    "The projectile's first speed.")
WEAPON_KEY(gravity, Real, "m/s2", 0, 200,
    "The pull on the projectile.")
WEAPON_KEY(radius, Real, "m", 0.001F, 5,
    "The radius of the projectile, the hitscan or the blade.")
WEAPON_KEY(damage, Real, "", 0, 1000000,
    "Health that a hit takes.")
WEAPON_KEY(knockback, Real, "m/s", 0, 100,
    "The push that a hit gives.")
WEAPON_KEY(bounces, Whole, "", 0, 100,
    "How many surfaces it bounces off before one stops it.")
WEAPON_KEY(restitution, Real, "", 0, 1,
    "The share of its speed into a surface that a bounce returns.")
WEAPON_KEY(windup, Duration, "s", 0, 60,
    "Time from the press to the throw.")
WEAPON_KEY(cooldown, Duration, "s", 0, 3600,
    "Time from the start of a wind-up to the next attack.")
WEAPON_KEY(lifetime, Duration, "s", 0.01F, 60,
    "How long the projectile flies at most.")
WEAPON_FEATURE(hitscan, Flag, "", 0, 1, 1,
    "It throws nothing, and at once hits the first thing along the look.")
WEAPON_FEATURE(melee, Flag, "", 0, 1, 1,
    "It throws nothing, and hits everyone within `range` and `arc`.")
WEAPON_FEATURE(range, Real, "m", 0, 10000, 3,
    "How far it reaches from the chest; 0 is 100 for a hitscan and 1.5 for melee.")
WEAPON_FEATURE(arc, Real, "degrees", 0, 360, 120,
    "The whole width of a melee sweep.")
WEAPON_FEATURE(automatic, Flag, "", 0, 1, 1,
    "It attacks again and again while `attack` is held.")
WEAPON_FEATURE(no_stagger, Flag, "", 0, 1, 1,
    "Its hits do not stagger.")
WEAPON_FEATURE(fuse, Flag, "", 0, 1, 1,
    "With no bounce left, the projectile lies on the ground until its `lifetime` ends.")
WEAPON_FEATURE(splash_radius, Real, "m", 0, 100, 3,
    "How far the burst reaches where a projectile or a hitscan ends.")
WEAPON_FEATURE(splash_damage, Real, "", 0, 1000000, 15,
    "Health that the burst takes at its centre; it falls to 0 at its edge.")
WEAPON_FEATURE(splash_knockback, Real, "m/s", 0, 100, 5,
    "The push that the burst gives at its centre.")
WEAPON_FEATURE(splash_self, Real, "", 0, 1, 0.5F,
    "The share of the burst's damage that the attacker takes; at 0 it is not pushed either.")
WEAPON_FEATURE(combo, Whole, "", 0, max_weapons, 2,
    "The number of the weapon that the next attack uses, if it comes in time.")
WEAPON_FEATURE(combo_window, Duration, "s", 0, 60, 0.3F,
    "How long after the cooldown the next attack is in time.")
// clang-format on

#undef WEAPON_KEY
#undef WEAPON_FEATURE
