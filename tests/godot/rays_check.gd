extends "check.gd"
## Casts the same rays at res://level.tscn in Godot's physics and at its export in Footfall.

const RAYS_FOR_EACH_BODY := 400
const TOLERANCE := 0.01
# Godot rounds a convex or CSG shape's corners, so a ray this near to an edge may pass either side.
const GRAZE := 0.001
const EXACT: Array[String] = [
	"Box", "Spawner", "Convex", "HeightMap", "Trimesh", "Polygon", "Csg", "Grid"
]
# These become triangles, which a ray that grazes them meets much later or not at all.
const ROUND: Array[String] = ["Sphere", "Capsule", "Cylinder"]

var _client := FootfallClient.new()


func run() -> void:
	seed(2)
	var level := (load("res://level.tscn") as PackedScene).instantiate()
	root.add_child(level)
	# Aiming skips what lies between the camera and the player, so the player is behind every ray.
	var cooked := FileAccess.get_file_as_bytes("res://level.ffl")
	expect(
		_client.open_local({"cooked_level": cooked, "start": Vector3(50, 2000, 0)}, 0), "it opens"
	)
	for frame in 4:
		_client.update(frame / 60.0)
		await physics_frame
	for body: String in EXACT + ROUND + ["Disabled"]:
		_compare(level.get_node(body) as Node3D)


func _compare(body: Node3D) -> void:
	var hits := 0
	var grazes := 0
	var worst := 0.0
	for ray in RAYS_FOR_EACH_BODY:
		var through := body.position + Vector3(randf_range(-2, 2), 0, randf_range(-2, 2))
		var direction := Vector3(randf_range(-0.6, 0.6), -1, randf_range(-0.6, 0.6)).normalized()
		if ROUND.has(body.name):
			through = through.lerp(body.get_child(0).get(&"global_position") as Vector3, 0.85)
		var from := through - 6 * direction
		var aim := _client.aim(from, direction, FootfallInput.new())
		var apart := _distance_from_godot(aim, from, direction)
		if apart > TOLERANCE:
			grazes += 1
			for aside: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
				apart = minf(apart, _distance_from_godot(aim, from + GRAZE * aside, direction))
		hits += 1 if aim.hit else 0
		worst = maxf(worst, apart)
	print("%-10s %3d hits, %d on an edge, within %.2f mm" % [body.name, hits, grazes, 1000 * worst])
	expect(hits == 0 if body.name == "Disabled" else hits > 40, "rays meet " + body.name)
	expect(worst <= TOLERANCE, "rays at %s agree within 1 cm" % body.name)


# Infinite if only one of the two hits anything.
func _distance_from_godot(aim: Dictionary, from: Vector3, direction: Vector3) -> float:
	var query := PhysicsRayQueryParameters3D.create(from, from + 12 * direction)
	var hit := root.world_3d.direct_space_state.intersect_ray(query)
	if hit.is_empty() or not aim.hit:
		return INF if hit.is_empty() == aim.hit else 0.0
	return (hit.position as Vector3).distance_to(aim.position as Vector3)
