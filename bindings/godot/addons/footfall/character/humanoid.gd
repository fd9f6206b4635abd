extends RefCounted
## Finds the limbs of any humanoid skeleton, and poses them.
##
## It works in the character's space, where the body stands at the origin and faces -Z. A rotation
## is relative to the neutral pose, so no code depends on how the skeleton's bones are rolled.

# Each joint's name in SkeletonProfileHumanoid, and what other rigs call it.
const _LEG_NAMES: Dictionary[String, Array] = {
	"UpperLeg": ["upperleg", "upleg", "thigh"],
	"LowerLeg": ["lowerleg", "leg", "calf", "shin", "knee"],
	"Foot": ["foot", "ankle"],
}
const _ARM_NAMES: Dictionary[String, Array] = {
	"UpperArm": ["upperarm", "arm"],
	"LowerArm": ["lowerarm", "forearm", "elbow"],
	"Hand": ["hand", "wrist"],
}
const _SIDES: Array[String] = ["Left", "Right"]
const _PREFIXES := "^(.*:|mixamorig\\d*_?|def[-_]|bip\\d*[ _]|j_bip_(c_)?|cc_base_)"


class Limb:
	var upper: int
	var lower: int
	var end: int
	## Where the knee or the elbow points in the neutral pose.
	var pole: Vector3
	var length: float


var skeleton: Skeleton3D
## Left, then right.
var legs: Array[Limb] = []
var arms: Array[Limb] = []
var hips := -1
## The lowest bone of the upper body.
var spine := -1
## -1 if the skeleton has none.
var head := -1
## The joints that could not be found. Nothing else may be used unless it is empty.
var missing := PackedStringArray()
## Each bone as the mesh was modelled, in the skeleton's space.
var neutral: Array[Transform3D] = []

var _to_character := Transform3D.IDENTITY
var _bone_map: BoneMap
var _bones_by_name: Dictionary[String, int] = {}


## Also turns the character's child that holds the skeleton, so that the body faces -Z.
func _init(character: Node3D, rig: Skeleton3D, bone_map: BoneMap) -> void:
	skeleton = rig
	_bone_map = bone_map
	for bone in range(skeleton.get_bone_count() - 1, -1, -1):
		_bones_by_name[_plain_name(skeleton.get_bone_name(bone))] = bone
	for side in _SIDES:
		legs.append(_find_limb(side, _LEG_NAMES, Vector3.FORWARD))
		arms.append(_find_limb(side, _ARM_NAMES, Vector3.BACK))
	if not missing.is_empty():
		return
	var chest := _common_ancestor(arms[0].upper, arms[1].upper)
	hips = _common_ancestor(_common_ancestor(legs[0].upper, legs[1].upper), chest)
	if hips < 0 or hips == chest:
		missing.append("Hips" if hips < 0 else "Spine")
		return
	spine = chest
	while skeleton.get_bone_parent(spine) != hips:
		spine = skeleton.get_bone_parent(spine)
	head = _find_bone("Head", "", ["head"])
	_to_character = character.global_transform.affine_inverse() * skeleton.global_transform
	_find_neutral_pose()
	_face_forward(character)
	for limb: Limb in legs + arms:
		var joint := neutral_position(limb.lower)
		limb.length = joint.distance_to(neutral_position(limb.upper))
		limb.length += joint.distance_to(neutral_position(limb.end))


func position_of(bone: int) -> Vector3:
	return _to_character * skeleton.get_bone_global_pose(bone).origin


func neutral_position(bone: int) -> Vector3:
	return _to_character * neutral[bone].origin


func rotation_of(bone: int) -> Quaternion:
	return _turn(skeleton.get_bone_global_pose(bone)) * _turn(neutral[bone]).inverse()


func set_rotation(bone: int, rotation: Quaternion) -> void:
	var parent := skeleton.get_bone_parent(bone)
	var above := Transform3D.IDENTITY if parent < 0 else skeleton.get_bone_global_pose(parent)
	var local := _turn(above).inverse() * rotation * _turn(neutral[bone])
	skeleton.set_bone_pose_rotation(bone, local.normalized())


func move_hips(offset: Vector3) -> void:
	var parent := skeleton.get_bone_parent(hips)
	var above := Transform3D.IDENTITY if parent < 0 else skeleton.get_bone_global_pose(parent)
	var local := (_to_character * above).basis.inverse() * offset
	skeleton.set_bone_pose_position(hips, skeleton.get_bone_pose_position(hips) + local)


## How far the hips are from the neutral pose's, if this is their bone's position.
func offset_of_hips(bone_position: Vector3) -> Vector3:
	var parent := skeleton.get_bone_parent(hips)
	var above := Transform3D.IDENTITY if parent < 0 else neutral[parent]
	return _to_character * above * bone_position - neutral_position(hips)


func reset_to_neutral() -> void:
	for bone in skeleton.get_bone_count():
		var parent := skeleton.get_bone_parent(bone)
		var above := Transform3D.IDENTITY if parent < 0 else neutral[parent]
		var local := above.affine_inverse() * neutral[bone]
		skeleton.set_bone_pose_rotation(bone, local.basis.get_rotation_quaternion())
	move_hips(neutral_position(hips) - position_of(hips))


func is_in_upper_body(bone: int) -> bool:
	return _common_ancestor(bone, spine) == spine


## Two-bone inverse kinematics. The middle joint is a hinge, and points as near to [param pole] as
## it can. A target that is out of reach gets a straight limb.
func reach(limb: Limb, target: Vector3, pole: Vector3) -> void:
	# A clip may stretch a bone along one axis, and its length would then change as it turns.
	for bone: int in [limb.upper, limb.lower, limb.end]:
		skeleton.set_bone_pose_scale(bone, skeleton.get_bone_rest(bone).basis.get_scale())
	var root := position_of(limb.upper)
	var upper := root.distance_to(position_of(limb.lower))
	var lower := position_of(limb.lower).distance_to(position_of(limb.end))
	var span := clampf(root.distance_to(target), absf(upper - lower) + 1e-3, upper + lower - 1e-5)
	var frame := _frame(target - root, (target - root).cross(pole))
	var along := (upper * upper - lower * lower + span * span) / (2 * span)
	var joint := frame.y * along + frame.z * sqrt(maxf(0.0, upper * upper - along * along))
	var line := neutral_position(limb.end) - neutral_position(limb.upper)
	var hinges := [line.cross(limb.pole), frame.x] as Array[Vector3]
	_point(limb.upper, limb.lower, joint, hinges)
	_point(limb.lower, limb.end, root + frame.y * span - position_of(limb.lower), hinges)


# `hinges` has the hinge's axis in the neutral pose, and where that must now lie.
func _point(bone: int, child: int, direction: Vector3, hinges: Array[Vector3]) -> void:
	var rest := rotation_of(bone).inverse() * (position_of(child) - position_of(bone))
	var turn := _frame(direction, hinges[1]) * _frame(rest, hinges[0]).inverse()
	set_rotation(bone, turn.get_rotation_quaternion())


# Y lies along `along`, and X as near to `across` as it can.
static func _frame(along: Vector3, across: Vector3) -> Basis:
	var y := Vector3.DOWN if along.is_zero_approx() else along.normalized()
	var x := across.slide(y)
	if x.length_squared() < 1e-10:
		x = y.cross(Vector3.BACK if absf(y.z) < 0.9 else Vector3.UP)
	x = x.normalized()
	return Basis(x, y, x.cross(y))


func _turn(in_skeleton: Transform3D) -> Quaternion:
	return (_to_character.basis * in_skeleton.basis).get_rotation_quaternion()


# "mixamorig:LeftUpLeg" gives "left upleg", and "thigh.L" gives "left thigh".
static func _plain_name(bone_name: String) -> String:
	var bare := RegEx.create_from_string("(?i)" + _PREFIXES).sub(bone_name, "")
	var side := ""
	var joint := ""
	for word in bare.to_snake_case().replace_chars(".- ", ord("_")).split("_", false):
		if word in ["l", "left", "r", "right"]:
			side = "left" if word.begins_with("l") else "right"
		else:
			joint += word
	return side + " " + joint


func _find_bone(profile_name: String, side: String, names: Array) -> int:
	if _bone_map != null and _bone_map.profile != null:
		if _bone_map.profile.find_bone(profile_name) >= 0:
			var mapped := skeleton.find_bone(_bone_map.get_skeleton_bone_name(profile_name))
			if mapped >= 0:
				return mapped
	for joint: String in names:
		var bone: int = _bones_by_name.get(side.to_lower() + " " + joint, -1)
		if bone >= 0:
			return bone
	return -1


func _find_limb(side: String, names: Dictionary[String, Array], pole: Vector3) -> Limb:
	var bones: Array[int] = []
	for joint in names:
		bones.append(_find_bone(side + joint, side, names[joint]))
		if bones[-1] < 0:
			missing.append(side + joint)
	var limb := Limb.new()
	limb.upper = bones[0]
	limb.lower = bones[1]
	limb.end = bones[2]
	limb.pole = pole
	return limb


func _common_ancestor(first: int, second: int) -> int:
	var line: Array[int] = []
	while first >= 0:
		line.append(first)
		first = skeleton.get_bone_parent(first)
	while second >= 0 and not line.has(second):
		second = skeleton.get_bone_parent(second)
	return second


# A file may be saved in the middle of a clip, and Godot takes that for the rest pose. The skin
# still knows the pose that the mesh was modelled in, unless it was modelled in other axes or units.
func _find_neutral_pose() -> void:
	var binds := _bind_poses()
	for bone in skeleton.get_bone_count():
		neutral.append(skeleton.get_bone_global_rest(bone))
	var leg := legs[0]
	if not binds.has_all([hips, leg.upper, leg.lower, leg.end]):
		return
	var down := _to_character.basis * (binds[leg.end].origin - binds[leg.upper].origin)
	var thigh := binds[leg.lower].origin.distance_to(binds[leg.upper].origin)
	var rest_thigh := neutral[leg.lower].origin.distance_to(neutral[leg.upper].origin)
	if down.normalized().y > -0.9 or absf(thigh / rest_thigh - 1) > 0.05:
		return
	var waiting := Array(skeleton.get_parentless_bones())
	while not waiting.is_empty():
		var bone: int = waiting.pop_back()
		var parent := skeleton.get_bone_parent(bone)
		var above := Transform3D.IDENTITY if parent < 0 else neutral[parent]
		neutral[bone] = binds.get(bone, above * skeleton.get_bone_rest(bone))
		waiting.append_array(skeleton.get_bone_children(bone))


func _bind_poses() -> Dictionary[int, Transform3D]:
	var poses: Dictionary[int, Transform3D] = {}
	for mesh: MeshInstance3D in skeleton.find_children("*", "MeshInstance3D", true, false):
		if mesh.skin == null:
			continue
		for bind in mesh.skin.get_bind_count():
			var bone := skeleton.find_bone(mesh.skin.get_bind_name(bind))
			bone = bone if bone >= 0 else mesh.skin.get_bind_bone(bind)
			poses[bone] = mesh.skin.get_bind_pose(bind).affine_inverse()
	return poses


func _face_forward(character: Node3D) -> void:
	var right := neutral_position(legs[1].upper) - neutral_position(legs[0].upper)
	var turn := Transform3D().rotated(Vector3.UP, snappedf(atan2(right.z, right.x), PI / 2))
	var model: Node = skeleton
	while model.get_parent() != character:
		model = model.get_parent()
	var placed := model as Node3D
	if placed != null:
		placed.transform = turn * placed.transform
		_to_character = turn * _to_character
