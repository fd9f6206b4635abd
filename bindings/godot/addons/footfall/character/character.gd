class_name FootfallCharacter
extends Node3D
## Shows a player as an animated humanoid, with its feet and hands on the server's targets.
##
## Give it any humanoid, as [member model] or as a child. With neither, it builds a figure of its
## own. Clips that the model lacks are made for its skeleton.

const Animator := preload("animator.gd")
const Figure := preload("figure.gd")
const Humanoid := preload("humanoid.gd")
const TreeBuilder := preload("tree_builder.gd")

## A scene with a humanoid [Skeleton3D], such as an imported glTF file.
@export var model: PackedScene
## The model's height in metres. It is scaled by the player's [code]capsule.height[/code] over this.
@export_range(0.1, 10.0, 0.01, "or_greater") var model_height := 1.8
## Only for a skeleton whose bones have unusual names. Use a [SkeletonProfileHumanoid].
@export var bone_map: BoneMap
## The model's clip for a state or an action, where their names differ.
@export var clips: Dictionary[StringName, StringName] = {}
## Your own tree, laid out as the addon's manual says. If it is not set, one is built.
@export var animation_tree: AnimationTree
## Turn it off to animate the model yourself. The inverse kinematics still apply.
@export var animate := true
## The built-in figure's color.
@export var color := Color(0.85, 0.85, 0.82):
	set(value):
		color = value
		_material.albedo_color = value

## The player that was last shown.
var player: FootfallPlayer
var skeleton: Skeleton3D
var ik: FootfallIK

var _material := StandardMaterial3D.new()
var _animator: Animator


func _ready() -> void:
	if model != null:
		add_child(model.instantiate())
	var skeletons := find_children("*", "Skeleton3D", true, false)
	if skeletons.is_empty():
		if model != null:
			push_error("Footfall: %s has no Skeleton3D" % model.resource_path)
			return
		_material.albedo_color = color
		_material.vertex_color_use_as_albedo = true
		skeletons.append(Figure.build(_material))
		add_child(skeletons[0])
	skeleton = skeletons[0]
	var body := Humanoid.new(self, skeleton, bone_map)
	if not body.missing.is_empty():
		var joints := ", ".join(body.missing)
		push_error("Footfall: %s has no bone for %s; set bone_map" % [skeleton.get_path(), joints])
		return
	if animate:
		if animation_tree == null:
			animation_tree = TreeBuilder.build(self, body, clips)
		_animator = Animator.new(animation_tree, body)
	ik = FootfallIK.new(body)
	skeleton.add_child(ik, true)


## The session calls this in each frame. Call it yourself if the character is not its scene's root.
func show_player(shown: FootfallPlayer, delta: float) -> void:
	player = shown
	scale = Vector3.ONE * player.get_tuning("capsule.height") / model_height
	if _animator != null and animate:
		_animator.animate(player, delta)
	if ik != null:
		var world := player.node.get_parent_node_3d().global_transform
		ik.follow(player, global_transform.affine_inverse() * world, delta)
