extends RefCounted
## Makes animations of the built-in poses for any humanoid skeleton.

const Humanoid := preload("humanoid.gd")
const Poses := preload("poses.gd")

# Characters with the same model share its clips.
static var _libraries: Dictionary[Array, AnimationLibrary] = {}


## [param skeleton_path] leads from the animation's root to the skeleton.
static func library_for(body: Humanoid, skeleton_path: NodePath) -> AnimationLibrary:
	var key := [skeleton_path, body.skeleton.get_concatenated_bone_names(), body.neutral]
	if not _libraries.has(key):
		var library := AnimationLibrary.new()
		var clips := Poses.clips()
		for clip in clips:
			library.add_animation(clip, _bake(body, skeleton_path, clips[clip]))
		body.skeleton.reset_bone_poses()
		_libraries[key] = library
	return _libraries[key]


static func _bake(body: Humanoid, skeleton_path: NodePath, clip: Array) -> Animation:
	var skeleton := body.skeleton
	var animation := Animation.new()
	animation.length = clip[0]
	for bone in skeleton.get_bone_count():
		animation.add_track(Animation.TYPE_ROTATION_3D)
		animation.track_set_path(bone, "%s:%s" % [skeleton_path, skeleton.get_bone_name(bone)])
	var hips_track := animation.add_track(Animation.TYPE_POSITION_3D)
	animation.track_set_path(hips_track, animation.track_get_path(body.hips))
	for index in clip.size() - 1:
		var pose: Dictionary = clip[index + 1]
		_strike(body, pose.merged(Poses.STANDING))
		var time := animation.length * index / maxi(1, clip.size() - 2)
		for bone in skeleton.get_bone_count():
			animation.rotation_track_insert_key(bone, time, skeleton.get_bone_pose_rotation(bone))
		var hips := skeleton.get_bone_pose_position(body.hips)
		animation.position_track_insert_key(hips_track, time, hips)
	return animation


static func _strike(body: Humanoid, pose: Dictionary) -> void:
	body.reset_to_neutral()
	var pelvis := _rotation(pose, "pelvis")
	var chest := pelvis * _rotation(pose, "chest")
	body.set_rotation(body.hips, pelvis)
	body.set_rotation(body.spine, chest)
	if body.head >= 0:
		body.set_rotation(body.head, chest * _rotation(pose, "head"))
	var hips: Vector3 = pose.hips
	var stature := body.neutral_position(body.legs[0].upper).y / Poses.HIP_HEIGHT
	var joints := body.position_of(body.legs[0].upper) + body.position_of(body.legs[1].upper)
	body.move_hips(hips * stature - joints / 2)
	for side in 2:
		var leg := body.legs[side]
		var to_foot := pelvis * _offset(pose.feet, side) * leg.length / Poses.LEG_LENGTH
		var knee := (pelvis * Vector3.RIGHT).cross(to_foot)
		body.reach(leg, body.position_of(leg.upper) + to_foot, knee)
		var arm := body.arms[side]
		var to_hand := chest * _offset(pose.hands, side) * arm.length / Poses.ARM_LENGTH
		var elbow := chest * Vector3(0.3 * (2 * side - 1), -0.55, 0.6)
		body.reach(arm, body.position_of(arm.upper) + to_hand, elbow)


static func _rotation(pose: Dictionary, part: String) -> Quaternion:
	var degrees: Vector3 = pose[part]
	return Quaternion.from_euler(degrees * PI / 180)


static func _offset(one_or_pair: Variant, side: int) -> Vector3:
	if one_or_pair is Vector3:
		return one_or_pair * Vector3(2 * side - 1, 1, 1)
	return one_or_pair[side]
