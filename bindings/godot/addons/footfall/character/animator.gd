extends RefCounted
## Chooses an [AnimationTree]'s clips, and sets their times, from a player's state.
##
## The tree's root is a blend tree. Its transitions "state" and "action" have an input for each
## clip NAME, which is fed by the nodes NAME_clip and NAME_seek. "action_blend" mixes the two.

const Humanoid := preload("humanoid.gd")

const _GAITS: Array[StringName] = [&"walk", &"run", &"crouch", &"grab"]
const _UPRIGHT: Array[StringName] = [&"idle", &"rest", &"walk", &"run"]
const _LOOPS: Array[StringName] = [&"idle", &"rest", &"fall", &"ledge_hang", &"ladder", &"grabbed"]
# These clips are stretched to the time that a tuning key gives.
const _DURATIONS: Dictionary[StringName, String] = {
	&"roll": "roll.duration",
	&"land": "land.duration",
	&"mantle": "ledge.mantle_time",
	&"hit": "combat.stagger",
}
const _DIRECTIONS: Array[String] = ["back", "front", "back", "left", "right"]
const _ACTIONS: Array[StringName] = [&"", &"equip", &"unequip", &"windup", &"punch"]
const _FADE_SECONDS := 0.08
const _PHASE_SAMPLES := 48

var _tree: AnimationTree
var _body: Humanoid
var _animations: Dictionary[StringName, Animation] = {}
var _playing: Dictionary[StringName, StringName] = {}
var _phases: Dictionary[StringName, float] = {}
var _drifts: Dictionary[StringName, Vector3] = {}
var _drift := Vector3.ZERO
var _action_weight := 0.0


func _init(tree: AnimationTree, body: Humanoid) -> void:
	_tree = tree
	_body = body
	var graph := tree.tree_root as AnimationNodeBlendTree
	if graph == null or not graph.has_node(&"state"):
		push_error('Footfall: %s needs a blend tree with a transition named "state"' % tree.name)
		return
	tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	for node_name in graph.get_node_list():
		var node := graph.get_node(node_name) as AnimationNodeAnimation
		if node != null and node_name.ends_with("_clip") and tree.has_animation(node.animation):
			_animations[node_name.trim_suffix("_clip")] = tree.get_animation(node.animation)


func animate(player: FootfallPlayer, delta: float) -> void:
	var clip := _clip_for(player)
	if _animations.has(clip):
		_play(&"state", clip, _time_in(clip, player))
	var action := _ACTIONS[player.action] if player.action < _ACTIONS.size() else &""
	var acts := _animations.has(action)
	if acts:
		_play(&"action", action, minf(player.action_seconds, _animations[action].length))
	_action_weight = move_toward(_action_weight, float(acts), delta / _FADE_SECONDS)
	_tree.set(&"parameters/action_blend/blend_amount", _action_weight)
	_tree.advance(delta)
	if _animations.has(clip):
		_drift = _drift.lerp(_drift_of(clip), minf(1.0, delta / _FADE_SECONDS))
		_body.move_hips(-_drift)


func _clip_for(player: FootfallPlayer) -> StringName:
	for state: StringName in [player.state, player.looks_like]:
		var directed := StringName(state + "_" + _DIRECTIONS[player.direction])
		for clip: StringName in [directed, "%s_%d" % [state, player.variant], state]:
			if _animations.has(clip):
				return clip
	return &"idle"


func _time_in(clip: StringName, player: FootfallPlayer) -> float:
	var length := _animations[clip].length
	var state := player.state if clip.begins_with(player.state) else player.looks_like
	if _GAITS.has(state):
		if not _phases.has(clip):
			_phases[clip] = _left_foot_foremost(_animations[clip])
		return length * fposmod(player.stride - 0.25 + _phases[clip], 1.0)
	if _DURATIONS.has(state):
		var duration := maxf(player.get_tuning(_DURATIONS[state]), 1e-3)
		return length * minf(player.state_seconds / duration, 1.0)
	if _LOOPS.has(state) or _animations[clip].loop_mode != Animation.LOOP_NONE:
		return fposmod(player.state_seconds, length)
	return minf(player.state_seconds, length)


func _play(layer: StringName, clip: StringName, seconds: float) -> void:
	if _playing.get(layer, &"") != clip:
		_playing[layer] = clip
		_tree.set("parameters/%s/transition_request" % layer, String(clip))
	_tree.set("parameters/%s_seek/seek_request" % clip, seconds)


# How far an upright clip stands from its origin, on average. The feet's targets are under the
# capsule, so the body must be too.
func _drift_of(clip: StringName) -> Vector3:
	if not _drifts.has(clip):
		_drifts[clip] = Vector3.ZERO
		var animation := _animations[clip]
		var hips := _body.skeleton.get_bone_name(_body.hips)
		for track in animation.get_track_count() if _UPRIGHT.has(clip) else 0:
			var is_hips := animation.track_get_path(track).get_concatenated_subnames() == hips
			if is_hips and animation.track_get_type(track) == Animation.TYPE_POSITION_3D:
				for sample in _PHASE_SAMPLES:
					var time := animation.length * sample / _PHASE_SAMPLES
					var place := animation.position_track_interpolate(track, time)
					_drifts[clip] += _body.offset_of_hips(place).slide(Vector3.UP) / _PHASE_SAMPLES
	return _drifts[clip]


# The share of a gait's clip at which the left foot is farthest ahead of the right. It is the phase
# of the first harmonic, which a foot's flick at the end of its swing does not disturb.
func _left_foot_foremost(animation: Animation) -> float:
	var skeleton := _body.skeleton
	var bones: Dictionary[int, int] = {}
	for track in animation.get_track_count():
		var bone := skeleton.find_bone(animation.track_get_path(track).get_concatenated_subnames())
		if bone >= 0 and animation.track_get_type(track) == Animation.TYPE_ROTATION_3D:
			bones[track] = bone
	var harmonic := Vector2.ZERO
	skeleton.reset_bone_poses()
	for sample in _PHASE_SAMPLES:
		var share := float(sample) / _PHASE_SAMPLES
		for track in bones:
			var rotation := animation.rotation_track_interpolate(track, share * animation.length)
			skeleton.set_bone_pose_rotation(bones[track], rotation)
		var lead := _body.position_of(_body.legs[1].end).z - _body.position_of(_body.legs[0].end).z
		harmonic += Vector2.from_angle(TAU * share) * lead
	return harmonic.angle() / TAU
