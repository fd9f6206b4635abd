extends RefCounted
## Key poses for the clips that a model lacks, on a body 1.8 m tall that faces -Z.
##
## "hips" is the place between the hip joints. "pelvis", "chest" and "head" are Euler angles in
## degrees, each relative to the one before. "hands" and "feet" are relative to the shoulders and
## the hip joints: one vector for the right side, which is mirrored, or a pair for left and right.

const HIP_HEIGHT := 0.93
const LEG_LENGTH := 0.88
const ARM_LENGTH := 0.56

const STANDING := {
	"hips": Vector3(0, 0.915, 0),
	"pelvis": Vector3.ZERO,
	"chest": Vector3.ZERO,
	"head": Vector3.ZERO,
	"hands": Vector3(0.07, -0.52, -0.04),
	"feet": Vector3(0.02, -0.85, 0),
}
const _SQUAT := {
	"hips": Vector3(0, 0.52, 0.16),
	"pelvis": Vector3(-22, 0, 0),
	"chest": Vector3(-25, 0, 0),
	"head": Vector3(32, 0, 0),
	"hands": Vector3(0.06, -0.2, -0.32),
	"feet": Vector3(0.04, -0.4, -0.3),
}
const _HANGING := {
	"hips": Vector3(0, 1.13, -0.04),
	"chest": Vector3(-6, 0, 0),
	"head": Vector3(28, 0, 0),
	"hands": Vector3(0, 0.48, -0.2),
}
const _PRESSING := {
	"hips": Vector3(0, 0.45, 0),
	"chest": Vector3(-58, 0, 0),
	"head": Vector3(35, 0, 0),
	"hands": Vector3(0.02, -0.3, -0.38),
	"feet": [Vector3(0, -0.8, 0.2), Vector3(0.1, -0.4, 0.1)],
}
const _LYING := {
	"hips": Vector3(0, 0.12, 0),
	"pelvis": Vector3(90, 0, 0),
	"head": Vector3(0, 40, 0),
	"hands": [Vector3(-0.42, 0.2, 0.04), Vector3(0.34, -0.36, 0.04)],
}
const _SLIDING := {
	"hips": Vector3(0, 0.15, 0),
	"pelvis": Vector3(76, 0, 0),
	"chest": Vector3(-12, 14, 0),
	"head": Vector3(-42, -10, 0),
	"hands": [Vector3(-0.3, -0.3, 0.06), Vector3(0.16, -0.32, -0.28)],
	"feet": [Vector3(0.06, -0.46, -0.05), Vector3(0.02, -0.84, -0.16)],
}
const _LEAPING := {
	"chest": Vector3(-6, 0, 0),
	"hands": [Vector3(-0.16, -0.3, 0.26), Vector3(0.06, 0.14, -0.32)],
	"feet": [Vector3(0, -0.46, -0.16), Vector3(0, -0.76, 0.26)],
}
const _FALLING := {
	"chest": Vector3(-8, 0, 0),
	"hands": Vector3(0.44, 0.05, 0),
	"feet": [Vector3(-0.08, -0.66, -0.1), Vector3(0.08, -0.7, 0.18)],
}
const _CLINGING := {
	"head": Vector3(18, 35, 0),
	"hands": Vector3(0.05, 0.2, -0.24),
	"feet": [Vector3(-0.06, -0.5, -0.18), Vector3(0.06, -0.72, -0.18)],
}
const _GUARD := {"hands": [Vector3(0.06, -0.05, -0.3), Vector3(-0.05, -0.1, -0.2)]}
const _OVER_SHOULDER := {"hands": [Vector3(-0.07, -0.5, -0.04), Vector3(0.04, 0.2, 0.1)]}
const _WAYS: Dictionary[String, Vector3] = {
	"front": Vector3.FORWARD, "back": Vector3.BACK, "left": Vector3.LEFT, "right": Vector3.RIGHT
}


## Each clip's length in seconds, followed by its poses, which are evenly spaced.
static func clips() -> Dictionary[StringName, Array]:
	var jab := [Vector3(0.06, -0.05, -0.3), Vector3(-0.15, 0.03, -0.53)]
	var all: Dictionary[StringName, Array] = {
		&"idle": [3.0, {}, {"chest": Vector3(2, 0, 0)}, {}],
		&"rest": [4.0, {}, {"head": Vector3(4, 45, 0)}, {}, {"head": Vector3(4, -45, 0)}, {}],
		&"walk": [1.0] + _gait(0.0),
		&"run": [1.0] + _gait(1.0),
		&"slide": [1.0, _SLIDING],
		&"crouch": [1.0, _SQUAT],
		&"land": [1.0, _SQUAT, _SQUAT, {}],
		&"jump": [1.0, _LEAPING],
		&"fall": [1.0, _FALLING],
		&"dead": [0.45, {}, _LYING],
		&"wall_grab": [1.0, _CLINGING],
		&"wall_jump": [1.0, _LEAPING],
		&"ledge_hang": [1.0, _HANGING],
		&"mantle": [1.0, _HANGING, _PRESSING, _PRESSING, _SQUAT, {}],
		&"ladder": [1.0, {"hips": Vector3(0, 0.95, 0.08), "head": Vector3(20, 0, 0)}],
		&"grab": [1.0, {"hands": Vector3(-0.12, 0.14, -0.44)}],
		&"grabbed": [0.6, _FALLING, _LEAPING, _FALLING],
		&"equip": [0.3, _OVER_SHOULDER, _GUARD],
		&"unequip": [0.3, _OVER_SHOULDER, {}],
		&"windup": [0.2, _GUARD, _OVER_SHOULDER],
		&"punch": [0.3, _GUARD, {"chest": Vector3(-5, 25, 0), "hands": jab}, _GUARD],
	}
	for way in _WAYS:
		all["roll_" + way] = [1.0] + _roll(_WAYS[way])
		all["hit_" + way] = [1.0, {"chest": _tipped(_WAYS[way], -28).get_euler() * 180 / PI}, {}]
	return all


# The left foot is foremost a quarter of the way through.
static func _gait(running: float) -> Array[Dictionary]:
	var poses: Array[Dictionary] = []
	for step in 9:
		var phase := TAU * step / 8
		var twist := sin(phase) * lerpf(5, 11, running)
		var hands: Array[Vector3] = []
		var feet: Array[Vector3] = []
		for side: int in [-1, 1]:
			var swing := side * sin(phase)
			var loose := Vector3(side * 0.06, -0.5, -0.04 - 0.18 * swing)
			var pumping := Vector3(side * 0.03, -0.27 + 0.12 * swing, -0.1 - 0.21 * swing)
			hands.append(loose.lerp(pumping, running))
			feet.append(Vector3(0, -0.8, 0.3 * swing))
		var pose := {
			"hips": Vector3(0, lerpf(0.97, 0.935, running), 0),
			"pelvis": Vector3(0, -0.6 * twist, 0),
			"chest": Vector3(lerpf(-3, -13, running), 1.6 * twist, 0),
			"head": Vector3(lerpf(2, 8, running), -twist, 0),
			"hands": hands,
			"feet": feet,
		}
		poses.append(pose)
	return poses


static func _roll(way: Vector3) -> Array[Dictionary]:
	var poses: Array[Dictionary] = []
	for step in 9:
		var spin := _tipped(way, 360.0 * step / 8)
		var pose := {
			"hips": spin * Vector3(0, -0.16, 0.24) + Vector3(0, 0.47, 0),
			"pelvis": (spin * _tipped(Vector3.FORWARD, 18)).get_euler() * 180 / PI,
			"chest": Vector3(-42, 0, 0),
			"head": Vector3(-42, 0, 0),
			"hands": Vector3(-0.02, -0.3, -0.24),
			"feet": Vector3(0.03, -0.14, -0.3),
		}
		poses.append(pose)
	return poses


# Tips the top of the body toward a horizontal direction.
static func _tipped(toward: Vector3, degrees: float) -> Quaternion:
	return Quaternion(Vector3(toward.z, 0, -toward.x), deg_to_rad(degrees))
