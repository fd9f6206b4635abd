// The one list of tuning keys. tuning.hpp makes its structs from it, and tuning_keys.cpp the table
// that files, docs and recordings use. After a change here, run tools/generate.
//
//   TABLE(table, Struct) ... END_TABLE
//   KEY(table, key, Type, unit, default, least, most, probe, meaning)
//   FEATURE(...)  as KEY, for a key that turns on something which the first release lacked
//
// The type is Real, Whole, Flag, Duration or Rate. A default means "as before the key existed", so
// it never changes. The probe is the key's value in the fingerprint's matches, and never changes
// either; choose one with which a short match shows the key's effect.

// What the includer has not defined expands to nothing.
#ifndef TABLE
#define TABLE(...)
#endif
#ifndef END_TABLE
#define END_TABLE
#endif
#ifndef KEY
#define KEY(...)
#endif
#ifndef FEATURE
#define FEATURE KEY
#endif

// clang-format off
TABLE(input, InputTuning)
KEY(input, buffer, Duration, "s", 0.1F, 0, 1, 0.1F,
    "How long a press waits for a chance to act.")
KEY(input, dead_zone, Real, "", 0.1F, 0, 1, 0.1F,
    "A shorter `move` counts as none.")
END_TABLE

TABLE(move, MoveTuning)
KEY(move, walk_speed, Real, "m/s", 2, 0, 100, 2,
    "Speed with `move` at full length.")
KEY(move, run_speed, Real, "m/s", 5.335F, 0, 100, 5.335F,
    "The same while `run` is held.")
KEY(move, crouch_speed, Real, "m/s", 1, 0.01F, 100, 1.3F,
    "The same while crouching.")
KEY(move, response, Rate, "1/s", 10, 0.1F, 100000, 10,
    "How quickly the velocity approaches the wanted one.")
KEY(move, turn_rate, Rate, "1/s", 12, 0, 100000, 12,
    "How quickly the facing turns toward the movement.")
KEY(move, air_control, Real, "", 1, 0, 1, 0.8F,
    "Scales steering in the air; 0 keeps the take-off velocity.")
KEY(move, drag, Rate, "1/s", 4, 0.1F, 1000, 4,
    "How quickly outside forces fade.")
END_TABLE

TABLE(rest, RestTuning)
KEY(rest, delay, Duration, "s", 6, 0, 86400, 0.4F,
    "Time without input before an idle player rests.")
KEY(rest, duration, Duration, "s", 6, 0, 86400, 0.5F,
    "How long a rest lasts.")
END_TABLE

TABLE(slide, SlideTuning)
KEY(slide, boost, Real, "", 1.5F, 0, 10, 1.5F,
    "A slide's first speed, as a multiple of the gait's.")
KEY(slide, decay, Real, "1/s", 1.5F, 0.01F, 100, 1.5F,
    "The share of its first speed that a slide loses each second.")
KEY(slide, height, Real, "m", 0.6F, 0.1F, 20, 0.6F,
    "The capsule's height in a slide; at least its diameter is used.")
END_TABLE

TABLE(roll, RollTuning)
KEY(roll, distance, Real, "m", 3, 0, 50, 2.3F,
    "How far a roll travels.")
KEY(roll, duration, Duration, "s", 0.6F, 0.05F, 10, 0.45F,
    "How long a roll takes.")
KEY(roll, height, Real, "m", 1, 0.1F, 20, 0.9F,
    "The capsule's height in a roll; at least its diameter is used.")
KEY(roll, safe_from, Duration, "s", 0.05F, 0, 10, 0.05F,
    "Nothing hurts a roll from this time.")
KEY(roll, safe_until, Duration, "s", 0.4F, 0, 10, 0.3F,
    "A roll can be hurt again from this time.")
END_TABLE

TABLE(land, LandTuning)
KEY(land, min_speed, Real, "m/s", 8, 0, 1000, 6.5F,
    "Touching down faster than this is a hard landing.")
KEY(land, duration, Duration, "s", 0.2F, 0, 10, 0.2F,
    "Time in which a hard landing brings the player to a stop.")
KEY(land, near_height, Real, "m", 1, 0, 100, 1,
    "`near_ground` is set below this height.")
KEY(land, far_height, Real, "m", 5, 0, 1000, 2.5F,
    "`far_fall` is set above this height.")
END_TABLE

TABLE(jump, JumpTuning)
KEY(jump, height, Real, "m", 1.2F, 0, 100, 1.2F,
    "How high a jump rises.")
KEY(jump, gravity, Real, "m/s2", 15, 0.1F, 200, 15,
    "The pull on players.")
KEY(jump, cooldown, Duration, "s", 0.3F, 0, 60, 0.1F,
    "Time after landing without a jump.")
KEY(jump, terminal_speed, Real, "m/s", 53, 0.1F, 200, 9,
    "The fastest fall.")
KEY(jump, fall_timeout, Duration, "s", 0.15F, 0, 2, 0.15F,
    "Time after leaving an edge in which a jump still works.")
KEY(jump, tuck, Real, "m", 0, 0, 10, 0.2F,
    "How far a jump draws up the capsule's bottom at its apex.")
FEATURE(jump, air_jumps, Whole, "", 0, 0, 100, 2,
    "How many more jumps a player has before it lands.")
FEATURE(jump, release_cut, Real, "", 0, 0, 1, 0.6F,
    "The share of the upward speed that a jump loses when its button is released early.")
END_TABLE

TABLE(wall, WallTuning)
KEY(wall, enabled, Flag, "", 0, 0, 1, 1,
    "Whether players can grab walls and jump off them.")
KEY(wall, slide_speed, Real, "m/s", 2, 0.1F, 200, 1.7F,
    "The fastest fall while grabbing a wall.")
KEY(wall, jump_height, Real, "m", 1, 0, 100, 0.9F,
    "How high a wall jump rises.")
KEY(wall, kick_speed, Real, "m/s", 5, 0, 100, 5,
    "How fast a wall jump leaves the wall.")
KEY(wall, kick_time, Duration, "s", 0.25F, 0, 10, 0.25F,
    "Time after a wall jump without steering.")
END_TABLE

TABLE(crouch, CrouchTuning)
FEATURE(crouch, enabled, Flag, "", 0, 0, 1, 1,
    "Whether holding the `crouch` button crouches.")
KEY(crouch, height, Real, "m", 1.1F, 0.1F, 20, 0.8F,
    "The capsule's height in a held crouch, and in a mantle with no room to stand.")
END_TABLE

TABLE(ledge, LedgeTuning)
FEATURE(ledge, enabled, Flag, "", 0, 0, 1, 1,
    "Whether players can hang from ledges, shimmy along them and mantle onto them.")
KEY(ledge, reach, Real, "m", 2.1F, 0.1F, 25, 2.05F,
    "How far above the feet the hands can catch an edge. The player hangs this far below it.")
KEY(ledge, shimmy_speed, Real, "m/s", 1, 0, 20, 1.2F,
    "How fast a hanging player moves sideways.")
KEY(ledge, mantle_time, Duration, "s", 0.6F, 0.1F, 10, 0.5F,
    "How long the climb from a hang onto the top takes.")
KEY(ledge, cooldown, Duration, "s", 0.3F, 0.05F, 10, 0.25F,
    "Time after letting go of a ledge or a ladder in which nothing is caught.")
END_TABLE

TABLE(ladder, LadderTuning)
FEATURE(ladder, enabled, Flag, "", 0, 0, 1, 1,
    "Whether players can climb the level's ladders.")
KEY(ladder, speed, Real, "m/s", 2, 0.1F, 20, 2.6F,
    "How fast a player climbs up or down.")
KEY(ladder, rung, Real, "m", 0.3F, 0.05F, 2, 0.28F,
    "The height between two rungs, counted from the ladder's foot.")
END_TABLE

TABLE(grab, GrabTuning)
FEATURE(grab, enabled, Flag, "", 0, 0, 1, 1,
    "Whether the `grab` button seizes another player.")
KEY(grab, reach, Real, "m", 1, 0, 10, 1.4F,
    "The greatest distance between the two capsules' axes at which a grab succeeds.")
KEY(grab, duration, Duration, "s", 2, 0.05F, 600, 0.6F,
    "How long a hold lasts at most.")
KEY(grab, speed, Real, "m/s", 1, 0, 20, 1.1F,
    "How fast the holder walks with its victim.")
KEY(grab, turn_speed, Real, "degrees/s", 120, 0, 720, 150,
    "How fast the holder swings its victim toward the look.")
KEY(grab, throw_speed, Real, "m/s", 8, 0, 100, 7,
    "The push that a throw gives. Half as much lifts the victim.")
KEY(grab, damage, Real, "", 10, 0, 1000000, 10,
    "Health that a throw takes.")
KEY(grab, cooldown, Duration, "s", 0.5F, 0, 3600, 0.3F,
    "Time after a miss, or after a hold, without a grab or an attack.")
END_TABLE

TABLE(capsule, CapsuleTuning)
KEY(capsule, radius, Real, "m", 0.28F, 0.05F, 5, 0.28F,
    "The capsule's radius.")
KEY(capsule, height, Real, "m", 1.8F, 0.1F, 20, 1.8F,
    "The standing capsule's height, from tip to tip.")
KEY(capsule, step_height, Real, "m", 0.3F, 0, 5, 0.3F,
    "The highest ledge that a player walks onto.")
KEY(capsule, slope_limit, Real, "degrees", 45, 5, 85, 45,
    "The steepest slope that is ground.")
KEY(capsule, ground_probe, Real, "m", 0.3F, 0, 5, 0.3F,
    "How far a grounded player follows the floor down.")
END_TABLE

TABLE(crowd, CrowdTuning)
KEY(crowd, separation_speed, Real, "m/s", 3, 0.01F, 100, 3,
    "How fast each of two overlapping players moves away.")
END_TABLE

TABLE(lock, LockTuning)
KEY(lock, range, Real, "m", 20, 0, 1000, 6,
    "How far away a target may be.")
KEY(lock, cone, Real, "degrees", 60, 0, 180, 60,
    "How far from the look direction a target may be.")
KEY(lock, turn_rate, Rate, "1/s", 5, 0, 100000, 5,
    "How quickly the facing turns toward the target.")
KEY(lock, snap, Real, "degrees", 10, 0, 180, 10,
    "Within this angle the facing stays on the target.")
KEY(lock, break_factor, Real, "", 1.25F, 1, 100, 1.25F,
    "The lock breaks beyond this multiple of the range.")
KEY(lock, sight_timeout, Duration, "s", 1, 0, 3600, 0.2F,
    "The lock breaks when the target is hidden for this long.")
END_TABLE

TABLE(combat, CombatTuning)
KEY(combat, health, Real, "", 100, 1, 1000000, 45,
    "Health at each spawn.")
KEY(combat, stagger, Duration, "s", 0.3F, 0, 60, 0.2F,
    "How long a hit staggers.")
KEY(combat, respawn, Duration, "s", 3, 0, 86400, 0.4F,
    "Time from death to respawn.")
KEY(combat, equip_time, Duration, "s", 0.3F, 0, 60, 0.1F,
    "Time to draw a weapon, and to put one away.")
KEY(combat, kill_depth, Real, "m", 50, 0, 10000, 3,
    "A player this far below the level dies.")
KEY(combat, hand_right, Real, "m", 0.25F, -10, 10, 0.25F,
    "Where a projectile appears, to the right of the thrower.")
KEY(combat, hand_up, Real, "m", 1.4F, 0, 20, 1.4F,
    "The same, above the feet; also the height of the chest.")
KEY(combat, hand_forward, Real, "m", 0.5F, 0, 10, 0.5F,
    "The same, in front of the thrower.")
FEATURE(combat, friendly_fire, Flag, "", 0, 0, 1, 1,
    "Whether teammates can hurt one another.")
FEATURE(combat, aim_at_look, Flag, "", 0, 0, 1, 1,
    "Whether a throw goes to what the look meets from the chest, rather than beside that line.")
END_TABLE

TABLE(punch, PunchTuning)
KEY(punch, reach, Real, "m", 0.8F, 0, 10, 1.3F,
    "How far from the capsule's axis a punch reaches.")
KEY(punch, radius, Real, "m", 0.1F, 0.001F, 5, 0.1F,
    "The fist's radius.")
KEY(punch, damage, Real, "", 10, 0, 1000000, 10,
    "Health that a punch takes.")
KEY(punch, knockback, Real, "m/s", 2, 0, 100, 2,
    "The push that a punch gives.")
KEY(punch, windup, Duration, "s", 0.1F, 0, 60, 0.1F,
    "Time from the press to the blow; the hand takes as long to return.")
KEY(punch, cooldown, Duration, "s", 0.4F, 0, 3600, 0.4F,
    "Time from the start of a punch to the next attack.")
END_TABLE

TABLE(ik, IkTuning)
KEY(ik, stance, Real, "m", 0.12F, 0, 5, 0.12F,
    "How far each foot stands to the side.")
KEY(ik, reach, Real, "m", 0.55F, 0, 5, 0.55F,
    "How far below the capsule a foot looks for ground.")
KEY(ik, hip_height, Real, "m", 0.9F, 0, 10, 0.9F,
    "How far the hips are above the capsule's bottom; a foot looks down from there.")
KEY(ik, rate, Real, "1/s", 17, 0, 100000, 17,
    "How quickly the targets ease toward their goals.")
KEY(ik, ankle, Real, "m", 0.05F, 0, 1, 0.05F,
    "The ankle's height above the sole.")
KEY(ik, stride, Real, "m", 1.8F, 0.1F, 50, 1.8F,
    "Distance of two steps at 2 m/s; it grows with the root of the speed.")
KEY(ik, swing, Real, "m", 0.35F, 0, 5, 0.35F,
    "Under rules 1, how far a foot swings fore and aft at walking speed or more.")
KEY(ik, leg_length, Real, "m", 0.9F, 0, 10, 0.9F,
    "The farthest that a planted ankle is from its hip; at least enough to stand is used.")
KEY(ik, heel, Real, "m", 0.07F, 0, 2, 0.07F,
    "How far a foot reaches behind its ankle, for choosing a foothold.")
KEY(ik, toe, Real, "m", 0.15F, 0, 2, 0.15F,
    "The same, in front of the ankle.")
END_TABLE

TABLE(prop, PropTuning)
KEY(prop, push_mass, Real, "kg", 50, 0, 1000000, 50,
    "The heaviest prop that a player pushes.")
KEY(prop, push_force, Real, "N", 600, 0, 1000000, 600,
    "The hardest that a player pushes a prop.")
KEY(prop, knock_mass, Real, "kg", 2, 0, 1000, 2,
    "The mass with which a projectile strikes a prop.")
END_TABLE
// clang-format on

#undef TABLE
#undef END_TABLE
#undef KEY
#undef FEATURE
