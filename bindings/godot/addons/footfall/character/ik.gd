class_name FootfallIK
extends SkeletonModifier3D
## Puts an animated humanoid's hips, feet and hands on the server's inverse kinematics targets.
##
## A [FootfallCharacter] adds one to its skeleton. Lower its [member SkeletonModifier3D.influence]
## to fade it out.

const Humanoid := preload("humanoid.gd")

# In these states the server's foot targets are at rest, and the clip poses the legs.
const _OFF_THE_FEET: Array[StringName] = [&"slide", &"roll", &"dead", &"mantle", &"grabbed"]
const _FADE_SECONDS := 0.12
# A limb is never stretched quite straight, where its middle joint would snap.
const _STRETCH := 0.995

var _body: Humanoid
var _player: FootfallPlayer
var _to_character := Transform3D.IDENTITY
var _footing := 0.0
var _has_planted := false


func _init(body: Humanoid = null) -> void:
	_body = body


## [param to_character] takes the player's targets to the space of the character's node.
func follow(player: FootfallPlayer, to_character: Transform3D, delta: float) -> void:
	_player = player
	_to_character = to_character
	var stands := player.grounded or player.looks_like == &"ladder"
	var wanted := 1.0 if stands and not _OFF_THE_FEET.has(player.looks_like) else 0.0
	_footing = move_toward(_footing, wanted, delta / _FADE_SECONDS)
	if player.left_foot.planted or player.right_foot.planted:
		_footing = 1.0
		_has_planted = _has_planted or player.grounded


func _process_modification_with_delta(_delta: float) -> void:
	if _body == null or _player == null:
		return
	var feet: Array[FootfallPlayer.Foot] = [_player.left_foot, _player.right_foot]
	var hands: Array[FootfallPlayer.Hand] = [_player.left_hand, _player.right_hand]
	var ankles: Array[Vector3] = []
	for side in 2:
		ankles.append(_to_character * feet[side].target + Vector3.UP * _lift(feet[side], side))
	_body.move_hips(_to_character.basis * Vector3(0, _player.pelvis, 0))
	for side in 2:
		_draw_body_to(_body.arms[side], hands[side])
	_body.move_hips(Vector3.DOWN * _footing * maxf(_sag(0, ankles[0]), _sag(1, ankles[1])))
	for side in 2:
		if _footing > 0:
			_place_foot(side, ankles[side], feet[side])
		if hands[side].weight > 0:
			_place_hand(side, hands[side])


# The target only clears the ground. A runner's heel comes up high, and early.
func _lift(foot: FootfallPlayer.Foot, side: int) -> float:
	if foot.planted or _player.looks_like == &"ladder":
		return 0.0
	var effort := smoothstep(0.0, 1.5, _player.ground_speed)
	var running := smoothstep(2.2, 4.5, _player.ground_speed)
	var height := lerpf(0.05, 0.1, effort) + 0.24 * running
	if _has_planted:
		return height * sin(PI * foot.swing ** lerpf(1.0, 0.75, running))
	# Under rules 1 no foot is planted or swings, so the stride must say when to lift it.
	return height * effort * maxf(0.0, cos(TAU * _player.stride + PI * side))


# How far the hips must sink for the leg to reach its ankle.
func _sag(side: int, ankle: Vector3) -> float:
	var leg := _body.legs[side]
	var to_hip := _body.position_of(leg.upper) - ankle
	var rise_squared := (_STRETCH * leg.length) ** 2 - to_hip.x ** 2 - to_hip.z ** 2
	return maxf(0.0, to_hip.y - sqrt(maxf(0.0, rise_squared)))


# A body whose arms are too short for a ledge or a rung hangs from them.
func _draw_body_to(arm: Humanoid.Limb, hand: FootfallPlayer.Hand) -> void:
	if hand.weight > 0:
		var to_target := _to_character * hand.target - _body.position_of(arm.upper)
		var shortfall := to_target - to_target.limit_length(_STRETCH * arm.length)
		_body.move_hips(shortfall * hand.weight)


func _place_foot(side: int, ankle: Vector3, foot: FootfallPlayer.Foot) -> void:
	var leg := _body.legs[side]
	var target := _body.position_of(leg.end).lerp(ankle, _footing)
	var animated := _body.rotation_of(leg.end)
	var sole := _to_character.basis.get_rotation_quaternion() * foot.rotation.normalized()
	# A knee is a hinge across the foot, and turns out a little.
	var hinge := _body.rotation_of(_body.hips).slerp(sole, _footing) * Vector3.RIGHT
	var knee := hinge.cross(target - _body.position_of(leg.upper)).normalized()
	var splay := 0.8 if _player.looks_like == &"ladder" else 0.12
	_body.reach(leg, target, knee + hinge * splay * (2 * side - 1))
	var raised := clampf(_lift(foot, side) / 0.25, 0, 1)
	var laid := sole.slerp(_body.rotation_of(leg.lower), raised)
	_body.set_rotation(leg.end, animated.slerp(laid, _footing))


func _place_hand(side: int, hand: FootfallPlayer.Hand) -> void:
	var arm := _body.arms[side]
	var wrist := _body.position_of(arm.end).lerp(_to_character * hand.target, hand.weight)
	var elbow := _body.rotation_of(_body.spine) * Vector3(0.3 * (2 * side - 1), -0.55, 0.6)
	_body.reach(arm, wrist, elbow)
