// The one list of a weapon's keys, as tuning_keys.inc is of the others. A key that is added here is
// zero in every weapon that does not set it, so zero must mean "as before".
//
//   WEAPON_KEY(key, Type, unit, least, most, meaning)

// clang-format off
WEAPON_KEY(speed, Real, "m/s", 0.1F, 2000,
    "The projectile's first speed.")
WEAPON_KEY(gravity, Real, "m/s2", 0, 200,
    "The pull on the projectile.")
WEAPON_KEY(radius, Real, "m", 0.001F, 5,
    "The projectile's radius.")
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
// clang-format on

#undef WEAPON_KEY
