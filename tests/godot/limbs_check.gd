extends "check.gd"
## Measures a character's bones against the server's targets, on stairs and on a ledge.
## --model names a humanoid scene, and --bones its left and right ankles and then its hands.

const ShapeTriangles := preload("res://addons/footfall/geometry/shape_triangles.gd")

const MAX_MISS := 0.02
const MAX_SLIDE := 0.01
const STEPS := 12
const RISE := 0.18
const TREAD := 0.28
const WALL_X := 10.0

var _session := FootfallSession.new()
var _camera := Camera3D.new()
var _character: FootfallCharacter
var _wanted := FootfallInput.new()
# The four bones in the world, as they were last drawn.
var _bones: Array[Vector3] = []


## How far one bone is from its target, and how far it moves, while it should be still.
class Hold:
	var miss := 0.0
	var slide := 0.0
	var count := 0
	var _first: Variant = null

	func note(is_held: bool, bone: Vector3, target: Vector3) -> void:
		if not is_held:
			_first = null
			return
		if _first == null:
			_first = bone
			count += 1
		miss = maxf(miss, bone.distance_to(target))
		slide = maxf(slide, bone.distance_to(_first as Vector3))


func run() -> void:
	_set_the_stage()
	await _start_at(Vector3(0, 0, 2))
	await _climb_stairs()
	await _start_at(Vector3(WALL_X, 0, 1))
	await _hang()
	await _start_at(Vector3(-10, 0, 30))
	await _check_phase()


func _set_the_stage() -> void:
	var character := FootfallCharacter.new()
	if not flag("model").is_empty():
		character.model = load(flag("model"))
	_session.player_scene = PackedScene.new()
	_session.player_scene.pack(character)
	character.free()
	_session.aim_from_camera = false
	_session.input_filter = func(input: FootfallInput) -> void:
		input.yaw = 0
		input.forward = _wanted.forward
		input.held = _wanted.held
	var sun := DirectionalLight3D.new()
	sun.rotation = Vector3(-0.7, 0.9, 0)
	sun.shadow_enabled = true
	for node: Node in [_session, _camera, sun]:
		root.add_child(node)


func _start_at(start: Vector3) -> void:
	var boxes: Array[AABB] = [AABB(Vector3(-40, -1, -40), Vector3(80, 1, 80))]
	boxes.append(AABB(Vector3(WALL_X - 1, 0, -3), Vector3(2, 2.7, 3)))
	for step in STEPS:
		boxes.append(AABB(Vector3(-1, 0, -8), Vector3(2, RISE * (step + 1), 8 - TREAD * step)))
	var corners := PackedVector3Array()
	for box in boxes:
		var shape := BoxShape3D.new()
		shape.size = box.size
		corners.append_array(ShapeTriangles.of(shape, Transform3D(Basis(), box.get_center())))
	_wanted = FootfallInput.new()
	var world := {"vertices": corners, "indices": range(corners.size()), "start": start}
	_session.open_local(world.merged({"tuning": {"ledge.enabled": true}}))
	await until("the player appears", func() -> bool: return _session.local_player != null)
	_character = _session.local_player.node
	_character.skeleton.skeleton_updated.connect(_read_bones)
	await play_ticks(_session, 20)


func _read_bones() -> void:
	var skeleton := _character.skeleton
	_bones.clear()
	for bone in flag("bones").split(","):
		_bones.append(
			skeleton.to_global(skeleton.get_bone_global_pose(skeleton.find_bone(bone)).origin)
		)


func _climb_stairs() -> void:
	var player := _character.player
	var holds: Array[Hold] = [Hold.new(), Hold.new()]
	var pictured := false
	_wanted.forward = 1
	while player.position.z > -STEPS * TREAD - 1 and _session.status.tick < 600:
		await process_frame
		holds[0].note(player.left_foot.planted, _bones[0], player.left_foot.target)
		holds[1].note(player.right_foot.planted, _bones[1], player.right_foot.target)
		_watch(player)
		if player.position.y > 1 and not pictured:
			pictured = true
			screenshot(flag("picture") + "_stairs")
	expect(is_equal_approx(snappedf(player.position.y, 0.01), STEPS * RISE), "it reaches the top")
	_judge("ankles on stairs", holds, 4)


func _hang() -> void:
	var player := _character.player
	var holds: Array[Hold] = [Hold.new(), Hold.new()]
	_wanted.forward = 1
	await play_ticks(_session, 20)
	_wanted.held = _session.game.buttons[&"jump"]
	var last := _session.status.tick + 120
	while _session.status.tick < last:
		await process_frame
		holds[0].note(player.left_hand.weight == 1, _bones[2], player.left_hand.target)
		holds[1].note(player.right_hand.weight == 1, _bones[3], player.right_hand.target)
		_watch(player)
	screenshot(flag("picture") + "_ledge")
	expect_equal(player.state, &"ledge_hang", "the state")
	_judge("hands on a ledge", holds, 1)


# With no inverse kinematics, the run's clip alone must put the left foot ahead at a stride of 0.25.
func _check_phase() -> void:
	var player := _character.player
	_wanted.forward = 1
	_wanted.held = _session.game.buttons[&"run"]
	await play_ticks(_session, 60)
	_watch(player)
	await process_frame
	screenshot(flag("picture") + "_run")
	_character.ik.influence = 0
	var judged := 0
	while _session.status.tick < 240:
		await process_frame
		var expected := sin(TAU * player.stride)
		if absf(expected) > 0.8 and _session.status.tick > 90:
			judged += 1
			expect(
				signf(_bones[1].z - _bones[0].z) == signf(expected), "the clip follows the stride"
			)
	expect(judged > 20, "the stride advances")


func _watch(player: FootfallPlayer) -> void:
	var chest := player.position + Vector3.UP * 1.1
	_camera.look_at_from_position(chest + Vector3(1.9, 0.2, 0.7), chest)


func _judge(what: String, holds: Array[Hold], least_count: int) -> void:
	var miss := maxf(holds[0].miss, holds[1].miss)
	var slide := maxf(holds[0].slide, holds[1].slide)
	print("%s: miss %.2f mm, slide %.2f mm" % [what, 1000 * miss, 1000 * slide])
	expect(mini(holds[0].count, holds[1].count) >= least_count, what + " take hold")
	expect(miss <= MAX_MISS, what + " are within 2 cm of their targets")
	expect(slide < MAX_SLIDE, what + " slide less than 1 cm")
