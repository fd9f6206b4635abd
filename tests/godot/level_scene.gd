extends "check.gd"
## Saves res://level.tscn, which has each kind of thing that the exporter takes.

var _level := Node3D.new()
var _slot := 0


func run() -> void:
	seed(1)
	_level.name = "Level"
	_add_solids()
	_add_level_tools()
	_add_markers()
	for node in _level.find_children("*", "", true, false):
		node.owner = _level
	var scene := PackedScene.new()
	scene.pack(_level)
	expect(ResourceSaver.save(scene, "res://level.tscn") == OK, "the scene is saved")
	_level.free()
	await process_frame


func _add_solids() -> void:
	_body(StaticBody3D.new(), "Box", _box(Vector3(3, 2, 1))).set_meta(&"surface", "ice")
	_body(StaticBody3D.new(), "Spawner", _box(Vector3(1, 2, 1))).scale *= 1.7
	var convex := ConvexPolygonShape3D.new()
	var points := PackedVector3Array()
	for point in 60:
		points.append(Vector3(randf_range(-2, 2), randf_range(-1, 1), randf_range(-2, 2)))
	convex.points = points
	_body(StaticBody3D.new(), "Convex", convex)
	var map := HeightMapShape3D.new()
	map.map_width = 7
	map.map_depth = 6
	map.map_data = PackedFloat32Array(range(42).map(func(_i: int) -> float: return randf()))
	_body(StaticBody3D.new(), "HeightMap", map).rotation = Vector3(0, 0.4, 0)
	var trimesh := TorusMesh.new().create_trimesh_shape()
	trimesh.backface_collision = true
	_body(StaticBody3D.new(), "Trimesh", trimesh).scale *= 2
	_body(StaticBody3D.new(), "Sphere", SphereShape3D.new()).scale *= 3
	_body(StaticBody3D.new(), "Capsule", CapsuleShape3D.new()).scale *= 2
	_body(StaticBody3D.new(), "Cylinder", CylinderShape3D.new()).scale *= 2
	var off := _body(StaticBody3D.new(), "Disabled", _box(Vector3.ONE * 3))
	(off.get_child(0) as CollisionShape3D).disabled = true


func _add_level_tools() -> void:
	var polygon := CollisionPolygon3D.new()
	polygon.polygon = [
		Vector2(-2, -2), Vector2(2, -2), Vector2(2, 2), Vector2(0, 0), Vector2(-2, 2)
	]
	_place(StaticBody3D.new(), "Polygon").add_child(polygon)
	var csg := CSGBox3D.new()
	csg.size = Vector3(3, 2, 3)
	csg.use_collision = true
	var hole := CSGBox3D.new()
	hole.size = Vector3(1, 3, 1)
	hole.operation = CSGShape3D.OPERATION_SUBTRACTION
	_place(csg, "Csg").add_child(hole)
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(
		0, [_box(Vector3(2, 1, 0.8)), Transform3D().translated(Vector3.UP)]
	)
	grid.set_cell_item(Vector3i(0, 0, 0), 0)
	grid.set_cell_item(Vector3i(-1, -1, -1), 0, 16)
	_place(grid, "Grid")


# These are out of the rays' way.
func _add_markers() -> void:
	_slot = 20
	var spawn := _place(Marker3D.new(), "SpawnRed")
	spawn.transform = Transform3D(Basis(Vector3.UP, PI / 2), Vector3(30, 9, 0))
	var flag_marker := _place(Marker3D.new(), "flag_red")
	flag_marker.set_meta(&"team", 1)
	flag_marker.set_meta(&"looks", {"at": Vector3(1, 2, 3), "tint": Color.RED, "note": 'a "b" é'})
	_body(Area3D.new(), "Goal", _box(Vector3.ONE))
	_body(Area3D.new(), "KillPit", _box(Vector3.ONE))
	(_body(RigidBody3D.new(), "Crate", _box(Vector3.ONE)) as RigidBody3D).mass = 7
	var waypoint := Marker3D.new()
	waypoint.name = "Waypoint1"
	waypoint.position = Vector3.UP * 4
	_body(AnimatableBody3D.new(), "Lift", _box(Vector3(2, 0.2, 2))).add_child(waypoint)
	_body(StaticBody3D.new(), "Ladder", _box(Vector3(0.6, 4, 0.1))).rotation = Vector3.ZERO
	_body(StaticBody3D.new(), "Ignored", _box(Vector3.ONE)).set_meta(&"footfall_ignore", true)


func _box(size: Vector3) -> BoxShape3D:
	var box := BoxShape3D.new()
	box.size = size
	return box


func _body(body: CollisionObject3D, body_name: String, shape: Shape3D) -> Node3D:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	collision.position = Vector3(0.2, 0.1, -0.3)
	body.add_child(collision)
	return _place(body, body_name)


# In a row along X, 10 m apart.
func _place(node: Node3D, node_name: String) -> Node3D:
	node.name = node_name
	node.position = Vector3(10 * _slot, 0, 0)
	node.rotation = Vector3(0.3, 0.7 * _slot, -0.2)
	_slot += 1
	_level.add_child(node)
	return node
