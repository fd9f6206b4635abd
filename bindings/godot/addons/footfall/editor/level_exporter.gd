@tool
class_name FootfallLevelExporter
extends RefCounted
## Writes a scene's collision shapes, markers and metadata as a Footfall level.
##
## What is solid in Godot becomes solid on the server. Meshes with no collision are left out.

const GlbWriter := preload("glb_writer.gd")
const ShapeTriangles := preload("../geometry/shape_triangles.gd")

## A node whose metadata has this key set to true is left out, with all that is under it.
const IGNORE := &"footfall_ignore"

## What the last export left out, and why.
var warnings := PackedStringArray()
## Why the last export failed.
var failure := ""
var triangle_count := 0

var _writer: GlbWriter
var _root: Node


## [param root] must be in the scene tree. The file is a GLB, for [code]--level[/code].
func export_scene(root: Node, path: String) -> Error:
	warnings.clear()
	triangle_count = 0
	_writer = GlbWriter.new()
	_root = root
	if root == null or not root.is_inside_tree():
		failure = "the scene is not in the scene tree"
		return ERR_INVALID_PARAMETER
	_visit(root, {})
	if triangle_count == 0:
		failure = "the scene has no collision shapes"
		return ERR_INVALID_DATA
	var error := _writer.save(path)
	failure = "" if error == OK else error_string(error)
	return error


# A surface is inherited, as it is in a level's own hierarchy.
func _visit(node: Node, inherited: Dictionary) -> void:
	if node.get_meta(IGNORE, false):
		return
	if node.has_meta(&"surface"):
		inherited = {"surface": str(node.get_meta(&"surface"))}
	if node is Marker3D and not _is_waypoint(node):
		_writer.add_node(node.name, _placement_of(node as Node3D), _extras_of(node))
	elif node is Area3D:
		var is_named := _begins_with(node, "trigger") or _begins_with(node, "kill")
		_add_body(node as Area3D, ("%s" if is_named else "trigger_%s") % node.name, {})
	elif node is RigidBody3D and not (node as RigidBody3D).freeze:
		_add_prop(node as RigidBody3D, inherited)
	elif node is StaticBody3D and _moves(node):
		_add_platform(node as StaticBody3D, inherited)
	elif node is StaticBody3D or node is RigidBody3D:
		_add_body(node as PhysicsBody3D, _solid_name(node), inherited)
	elif node is CSGShape3D:
		_add_csg(node as CSGShape3D, inherited)
	elif node is GridMap:
		_add_grid(node as GridMap, inherited)
	for child in node.get_children():
		_visit(child, inherited)


# The suffix keeps a wall named "Spawner" or "Prop_shelf" from being taken for a marker.
func _solid_name(node: Node) -> String:
	var has_role := _begins_with(node, "ladder") or node.name.containsn("-surface-")
	return ("%s" if has_role else "%s-solid") % node.name


func _begins_with(node: Node, prefix: String) -> bool:
	return node.name.to_lower().begins_with(prefix)


func _moves(body: Node) -> bool:
	if body.has_meta(&"path") or body.has_meta(&"spin"):
		return true
	return body.get_children().any(_is_waypoint)


func _is_waypoint(node: Node) -> bool:
	return node is Marker3D and _begins_with(node, "waypoint") and node.get_parent() is StaticBody3D


func _placement_of(node: Node3D) -> Transform3D:
	var placement := node.global_transform
	return Transform3D(Basis(placement.basis.get_rotation_quaternion()), placement.origin)


func _add_prop(body: RigidBody3D, inherited: Dictionary) -> void:
	var properties := inherited.merged({"mass": body.mass})
	if body.physics_material_override != null:
		properties.friction = body.physics_material_override.friction
	var is_named := body.name.to_snake_case().get_slice("_", 0) == "prop"
	_add_body(body, ("%s" if is_named else "prop_%s") % body.name, properties)


func _add_platform(body: StaticBody3D, inherited: Dictionary) -> void:
	var platform_name := ("%s" if _begins_with(body, "platform") else "platform_%s") % body.name
	var platform := _add_body(body, platform_name, inherited)
	var to_platform := _placement_of(body).inverse()
	for child in body.get_children():
		if platform >= 0 and _is_waypoint(child):
			_writer.add_node(child.name, to_platform * _placement_of(child as Node3D), {}, platform)


# Shape owners cover both CollisionShape3D and CollisionPolygon3D.
func _add_body(body: CollisionObject3D, level_name: String, properties: Dictionary) -> int:
	if body is PhysicsBody3D and body.collision_layer == 0:
		return -1
	var corners := PackedVector3Array()
	for holder in body.get_shape_owners():
		var source := body.shape_owner_get_owner(holder) as Node3D
		if body.is_shape_owner_disabled(holder) or source == null or source.get_meta(IGNORE, false):
			continue
		for index in body.shape_owner_get_shape_count(holder):
			var shape := body.shape_owner_get_shape(holder, index)
			corners.append_array(_triangles(body, source, shape, source.global_transform))
	return _add_mesh(body, level_name, properties, corners)


func _add_csg(csg: CSGShape3D, inherited: Dictionary) -> void:
	if not csg.is_root_shape() or not csg.use_collision or csg.collision_layer == 0:
		return
	var corners := _triangles(csg, csg, csg.bake_collision_shape(), csg.global_transform)
	_add_mesh(csg, _solid_name(csg), inherited, corners)


func _add_grid(grid: GridMap, inherited: Dictionary) -> void:
	if grid.mesh_library == null or grid.collision_layer == 0:
		return
	var corners := PackedVector3Array()
	for cell in grid.get_used_cells():
		var turn := grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
		var placement := grid.global_transform * Transform3D(turn, grid.map_to_local(cell))
		var shapes := grid.mesh_library.get_item_shapes(grid.get_cell_item(cell))
		for index in range(0, shapes.size(), 2):
			var shape: Shape3D = shapes[index]
			var offset: Transform3D = shapes[index + 1]
			corners.append_array(_triangles(grid, grid, shape, placement * offset))
	_add_mesh(grid, _solid_name(grid), inherited, corners)


# In the space of the level's node for `body`, which keeps no scale.
func _triangles(body: Node3D, source: Node, shape: Shape3D, at: Transform3D) -> PackedVector3Array:
	var corners := ShapeTriangles.of(shape, _placement_of(body).inverse() * at)
	if corners.is_empty():
		var kind := "shape" if shape == null else shape.get_class()
		_warn(source, "its %s is endless, flat or empty, and is left out" % kind)
	return corners


func _add_mesh(
	node: Node3D, level_name: String, properties: Dictionary, corners: PackedVector3Array
) -> int:
	if corners.is_empty():
		return -1
	var added := _writer.add_node(
		level_name, _placement_of(node), _extras_of(node).merged(properties)
	)
	_writer.set_mesh(added, corners)
	@warning_ignore("integer_division")
	triangle_count += corners.size() / 3
	return added


func _extras_of(node: Node) -> Dictionary:
	var extras := {}
	for key in node.get_meta_list():
		# Godot's importer keeps a glTF node's custom properties under this key.
		if key == &"extras" and node.get_meta(key) is Dictionary:
			var imported: Dictionary = node.get_meta(key)
			extras.merge(imported)
		elif not key.begins_with("_") and key != IGNORE:
			extras[String(key)] = node.get_meta(key)
	for key: Variant in extras.keys():
		extras[key] = _to_json(extras[key])
		if extras[key] == null:
			extras.erase(key)
			_warn(node, 'a level cannot hold its metadata "%s", which is left out' % key)
	return extras


# Null if the value, or any part of it, has no form in JSON.
func _to_json(value: Variant) -> Variant:
	var json: Variant = null
	match typeof(value):
		TYPE_BOOL, TYPE_INT, TYPE_STRING:
			json = value
		TYPE_FLOAT:
			json = value if is_finite(value as float) else null
		TYPE_STRING_NAME, TYPE_NODE_PATH:
			json = str(value)
		TYPE_COLOR:
			json = "#" + (value as Color).to_html(false)
		TYPE_VECTOR2, TYPE_VECTOR2I:
			json = _to_json([value[0], value[1]])
		TYPE_VECTOR3, TYPE_VECTOR3I:
			json = _to_json([value[0], value[1], value[2]])
		TYPE_DICTIONARY:
			var entries := {}
			for key: Variant in value:
				entries[str(key)] = _to_json(value[key])
			if not entries.values().has(null):
				json = entries
		var type when type >= TYPE_ARRAY:
			var items := []
			for item: Variant in value:
				items.append(_to_json(item))
			if not items.has(null):
				json = items
	return json


func _warn(node: Node, text: String) -> void:
	var warning := "%s: %s" % [_root.get_path_to(node), text]
	if not warnings.has(warning):
		warnings.append(warning)
