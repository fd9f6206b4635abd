extends RefCounted
## Plain nodes for whatever a project has no scene for.

enum ShapeKind { MESH, TRIGGER, KILL, BOX, SPHERE, HULL }

const ConvexHull := preload("../geometry/convex_hull.gd")
const GRID := preload("grid.gdshader")

const LEVEL_COLOR := Color(0.56, 0.58, 0.6)
const PLATFORM_COLOR := Color(0.36, 0.56, 0.62)
const PROP_COLOR := Color(0.72, 0.52, 0.3)
const PROJECTILE_COLOR := Color(1.0, 0.6, 0.15)
const ENTITY_COLOR := Color(0.9, 0.8, 0.3)


## The level is also a physics body, so that a camera's spring arm stops at its walls.
static func level(shape: Dictionary) -> Node3D:
	var corners := _corners_of(shape)
	var solid := ConcavePolygonShape3D.new()
	solid.backface_collision = true
	solid.set_faces(corners)
	var collision := CollisionShape3D.new()
	collision.shape = solid
	var body := StaticBody3D.new()
	body.name = "Level"
	body.add_child(collision)
	body.add_child(_with_grid(corners, LEVEL_COLOR))
	return body


static func object(shape: Dictionary, is_prop: bool) -> Node3D:
	if shape.kind == ShapeKind.SPHERE:
		var extent: Vector3 = shape.extent
		return _part(_ball(extent.x / 2), PROP_COLOR)
	return _with_grid(_corners_of(shape), PROP_COLOR if is_prop else PLATFORM_COLOR)


static func projectile(state: Dictionary) -> Node3D:
	var radius: float = state.radius
	return _part(_ball(radius), PROJECTILE_COLOR)


## Follows the hints that the script gave to [code]state.entity[/code].
static func entity(declaration: Dictionary) -> Node3D:
	var argb: int = declaration.color
	var color := Color.hex((argb << 8 | 0xFF) & 0xFFFFFFFF) if argb != 0 else ENTITY_COLOR
	var size: float = declaration.extent if declaration.extent > 0 else 0.6
	var node := Node3D.new()
	match declaration.shape:
		"none":
			pass
		"box":
			node.add_child(_box(Vector3.ONE * size, color, Vector3.UP * size / 2))
		"cross":
			node.add_child(_box(Vector3(1, 0.3, 0.3) * size, color, Vector3.UP * size))
			node.add_child(_box(Vector3(0.3, 1, 0.3) * size, color, Vector3.UP * size))
		"flag":
			node.add_child(_box(Vector3(0.05, 2.2, 0.05), Color.WHITE, Vector3.UP * 1.1))
			node.add_child(_box(Vector3(0.8, 0.5, 0.03), color, Vector3(0.42, 1.9, 0)))
		"ring":
			var ring := TorusMesh.new()
			ring.outer_radius = maxf(declaration.radius as float, size / 2)
			ring.inner_radius = 0.9 * ring.outer_radius
			node.add_child(_part(ring, color))
		_:
			node.add_child(_part(_ball(size / 2), color, Vector3.UP * size / 2))
	return node


static func _corners_of(shape: Dictionary) -> PackedVector3Array:
	var vertices: PackedVector3Array = shape.vertices
	if shape.kind == ShapeKind.HULL:
		return ConvexHull.triangles(vertices)
	var indices: PackedInt32Array = shape.indices
	var corners := PackedVector3Array()
	corners.resize(indices.size())
	for corner in indices.size():
		corners[corner] = vertices[indices[corner]]
	return corners


static func _with_grid(corners: PackedVector3Array, color: Color) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	if corners.is_empty():
		return instance
	var normals := PackedVector3Array()
	normals.resize(corners.size())
	for first in range(0, corners.size(), 3):
		var normal := Plane(corners[first], corners[first + 1], corners[first + 2]).normal
		for corner in range(first, first + 3):
			normals[corner] = normal
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_NORMAL] = normals
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var material := ShaderMaterial.new()
	material.shader = GRID
	material.set_shader_parameter(&"color", color)
	mesh.surface_set_material(0, material)
	instance.mesh = mesh
	return instance


static func _ball(radius: float) -> SphereMesh:
	var ball := SphereMesh.new()
	ball.radius = radius
	ball.height = 2 * radius
	ball.radial_segments = 24
	ball.rings = 12
	return ball


static func _box(size: Vector3, color: Color, middle: Vector3) -> MeshInstance3D:
	var box := BoxMesh.new()
	box.size = size
	return _part(box, color, middle)


static func _part(mesh: PrimitiveMesh, color: Color, middle := Vector3.ZERO) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = middle
	return instance
