extends RefCounted
## Builds the [AnimationTree] that the animator drives, for a character that has none.

const ClipBaker := preload("clip_baker.gd")
const Humanoid := preload("humanoid.gd")

const _LIBRARY := "footfall"
const _ACTIONS: Array[StringName] = [&"equip", &"unequip", &"windup", &"punch"]
const _FADE_SECONDS := 0.12


## A state plays the model's clip that [param renamed] gives it, or else the one of its own name, or
## else a built-in clip. The tree is added to [param character].
static func build(
	character: Node3D, body: Humanoid, renamed: Dictionary[StringName, StringName]
) -> AnimationTree:
	var tree := AnimationTree.new()
	var root: Node = character
	for player: AnimationPlayer in character.find_children("*", "AnimationPlayer", true, false):
		root = player.get_node(player.root_node)
		player.active = false
		for library in player.get_animation_library_list():
			tree.add_animation_library(library, player.get_animation_library(library))
		break
	var skeleton_path := root.get_path_to(body.skeleton)
	var built_in := ClipBaker.library_for(body, skeleton_path)
	var clips := _choose_clips(tree, built_in, renamed)
	tree.add_animation_library(_LIBRARY, built_in)
	tree.tree_root = _blend_tree(clips, body, skeleton_path)
	tree.root_node = NodePath("../%s" % character.get_path_to(root))
	character.add_child(tree, true)
	return tree


static func _choose_clips(
	tree: AnimationTree, built_in: AnimationLibrary, renamed: Dictionary[StringName, StringName]
) -> Dictionary[StringName, StringName]:
	var clips: Dictionary[StringName, StringName] = {}
	for clip in tree.get_animation_list():
		if clip.is_valid_ascii_identifier() and clip != "RESET":
			clips[clip.to_snake_case()] = clip
	for state in renamed:
		if tree.has_animation(renamed[state]):
			clips[state] = renamed[state]
		else:
			push_error('Footfall: the model has no clip "%s" for %s' % [renamed[state], state])
	var own := clips.duplicate()
	for clip in built_in.get_animation_list():
		# A model's own "roll" or "hit" serves for every direction.
		var general := clip.get_slice("_", 0)
		if not own.has(clip) and not (general in ["roll", "hit"] and own.has(general)):
			clips[clip] = _LIBRARY + "/" + clip
	return clips


static func _blend_tree(
	clips: Dictionary[StringName, StringName], body: Humanoid, skeleton_path: NodePath
) -> AnimationNodeBlendTree:
	var graph := AnimationNodeBlendTree.new()
	for layer: StringName in [&"state", &"action"]:
		var transition := AnimationNodeTransition.new()
		transition.xfade_time = _FADE_SECONDS
		graph.add_node(layer, transition)
	for state in clips:
		_add_clip(graph, &"action" if _ACTIONS.has(state) else &"state", state, clips[state])
	var upper_body := AnimationNodeBlend2.new()
	upper_body.filter_enabled = true
	for bone in body.skeleton.get_bone_count():
		var track := "%s:%s" % [skeleton_path, body.skeleton.get_bone_name(bone)]
		upper_body.set_filter_path(track, body.is_in_upper_body(bone))
	graph.add_node(&"action_blend", upper_body)
	graph.connect_node(&"action_blend", 0, &"state")
	graph.connect_node(&"action_blend", 1, &"action")
	graph.connect_node(&"output", 0, &"action_blend")
	return graph


static func _add_clip(
	graph: AnimationNodeBlendTree, layer: StringName, state: StringName, clip: StringName
) -> void:
	var transition := graph.get_node(layer) as AnimationNodeTransition
	var input := transition.get_input_count()
	transition.add_input(state)
	transition.set_input_reset(input, false)
	var animation := AnimationNodeAnimation.new()
	animation.animation = clip
	graph.add_node(state + "_clip", animation)
	graph.add_node(state + "_seek", AnimationNodeTimeSeek.new())
	graph.connect_node(state + "_seek", 0, state + "_clip")
	graph.connect_node(layer, input, state + "_seek")
