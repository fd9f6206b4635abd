class_name FootfallPlayer
extends RefCounted
## A player or an NPC as this frame shows it. The session updates it in place.
##
## Places are in the session's space, and angles are in degrees.

## Where a roll goes, or where a hit came from, relative to the facing.
enum Direction { NONE, FRONT, BACK, LEFT, RIGHT }
## What the arms do, beside the state.
enum Action { NONE, EQUIP, UNEQUIP, WINDUP, PUNCH }


## An inverse kinematics target for a leg.
class Foot:
	## Where the ankle belongs.
	var target := Vector3.ZERO
	## The rotation of a foot that points forward with its sole down.
	var rotation := Quaternion.IDENTITY
	var offset := 0.0
	var pitch := 0.0
	var roll := 0.0
	var planted := false
	## How far a step has got, from 0 to 1.
	var swing := 0.0


## An inverse kinematics target for an arm.
class Hand:
	var target := Vector3.ZERO
	## From 0, where the animation has the hand, to 1, at the target.
	var weight := 0.0


var id := 0
## The name in the player's token.
var name := ""
## Whether this client controls it.
var is_local := false
## The instance of [member FootfallSession.player_scene] that shows it.
var node: Node3D
## What the game's script declares with [code]state.player[/code].
var fields: FootfallFields
## The game that it plays in.
var game: FootfallGame

## The bottom of the capsule.
var position := Vector3.ZERO
var velocity := Vector3.ZERO
var rotation := Quaternion.IDENTITY
var yaw := 0.0
var height := 0.0
var radius := 0.0
var health := 0.0
var team := 0
var player_class := 0
var weapon := 0
## The id of the player that is locked on to, or 0.
var target := 0
## What it stands on, for [method FootfallGame.get_surface_name].
var surface := 0
var grounded := false
var near_ground := false
var far_fall := false
var npc := false
var frozen := false

## A built-in state such as [code]&"run"[/code], or the name of a script's move.
var state: StringName:
	get:
		return game.get_name(FootfallGame.Declared.MOVE, state_number, looks_like)
var state_number := 0
## [member state], or for a script's move the built-in state that is nearest to it.
var looks_like := &"idle"
var state_seconds := 0.0
var direction := Direction.NONE
var variant := 0
var action := Action.NONE
var action_seconds := 0.0
var ground_speed := 0.0
## The movement's yaw less the facing.
var move_angle := 0.0
## The gait's phase, from 0 up to 1. The left foot is foremost at 0.25.
var stride := 0.0

## How far to raise the hips.
var pelvis := 0.0
var left_foot := Foot.new()
var right_foot := Foot.new()
var left_hand := Hand.new()
var right_hand := Hand.new()


## A tuning key's value for this player's class, such as [code]"combat.health"[/code].
func get_tuning(key: String) -> float:
	return game.get_tuning(key, player_class)
