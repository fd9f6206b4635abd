@tool
extends RefCounted
## Turns Godot's collision shapes into triangles, clockwise from outside.

const ConvexHull := preload("convex_hull.gd")

## A round shape's triangles lie at most this far inside it, in metres.
const TOLERANCE := 0.005
const _MIN_SEGMENTS := 12
const _MAX_SEGMENTS := 512


## Three corners for each triangle. It is empty for a shape that has no finite surface.
static func of(shape: Shape3D, placement: Transform3D) -> PackedVector3Array:
	var stretch := placement.basis.get_scale().abs()
	var corners := placement * _in_own_space(shape, stretch[stretch.max_axis_index()])
	if placement.basis.determinant() < 0:
		corners.reverse()
	return corners


static func _in_own_space(shape: Shape3D, stretch: float) -> PackedVector3Array:
	var corners := PackedVector3Array()
	if shape is BoxShape3D:
		var size := (shape as BoxShape3D).size
		for corner in 8:
			corners.append(AABB(-size / 2, size).get_endpoint(corner))
		corners = ConvexHull.triangles(corners)
	elif shape is ConvexPolygonShape3D:
		corners = ConvexHull.triangles((shape as ConvexPolygonShape3D).points)
	elif shape is ConcavePolygonShape3D:
		corners = (shape as ConcavePolygonShape3D).get_faces()
	elif shape is HeightMapShape3D:
		corners = _height_map(shape as HeightMapShape3D)
	elif shape is SphereShape3D:
		corners = _capsule((shape as SphereShape3D).radius, 0.0, stretch)
	elif shape is CapsuleShape3D:
		var capsule := shape as CapsuleShape3D
		corners = _capsule(capsule.radius, capsule.height / 2 - capsule.radius, stretch)
	elif shape is CylinderShape3D:
		var cylinder := shape as CylinderShape3D
		var rim := Vector2(cylinder.radius, cylinder.height / 2)
		var outline: PackedVector2Array = [
			Vector2(0, rim.y), rim, Vector2(rim.x, -rim.y), Vector2(0, -rim.y)
		]
		corners = _lathe(outline, _segments(cylinder.radius * stretch))
	return corners


# Each cell is split along the same diagonal as in Godot's physics. A height of NaN is a hole.
static func _height_map(map: HeightMapShape3D) -> PackedVector3Array:
	var heights := map.map_data
	var width := map.map_width
	var middle := Vector3(width - 1, 0, map.map_depth - 1) / 2
	var corners := PackedVector3Array()
	for z in map.map_depth - 1:
		for x in width - 1:
			var first := z * width + x
			var near := Vector3(x, heights[first], z) - middle
			var right := Vector3(x + 1, heights[first + 1], z) - middle
			var back := Vector3(x, heights[first + width], z + 1) - middle
			var far := Vector3(x + 1, heights[first + width + 1], z + 1) - middle
			if (near + right + back).is_finite():
				corners.append_array([near, right, back])
			if (right + far + back).is_finite():
				corners.append_array([right, far, back])
	return corners


# A multiple of 4. A sphere's face sags in two directions, so each gets half of the tolerance.
static func _segments(radius: float) -> int:
	var needed := PI / acos(maxf(0.0, 1.0 - TOLERANCE / 2 / radius))
	return clampi(4 * ceili(needed / 4), _MIN_SEGMENTS, _MAX_SEGMENTS)


static func _capsule(radius: float, half_shaft: float, stretch: float) -> PackedVector3Array:
	var segments := _segments(radius * stretch)
	var rings := segments >> 2
	var outline := PackedVector2Array()
	for ring in rings + 1:
		var angle := PI / 2 * ring / rings
		outline.append(Vector2(radius * sin(angle), half_shaft + radius * cos(angle)))
	for ring in range(rings, -1, -1):
		outline.append(outline[ring] * Vector2(1, -1))
	return _lathe(outline, segments)


# Spins an outline, given from top to bottom, about the Y axis.
static func _lathe(outline: PackedVector2Array, segments: int) -> PackedVector3Array:
	var corners := PackedVector3Array()
	for segment in segments:
		var from := Basis(Vector3.UP, TAU * segment / segments)
		var to := Basis(Vector3.UP, TAU * ((segment + 1) % segments) / segments)
		for step in outline.size() - 1:
			var upper := Vector3(outline[step].x, outline[step].y, 0)
			var lower := Vector3(outline[step + 1].x, outline[step + 1].y, 0)
			if upper.is_equal_approx(lower):
				continue
			if upper.x > 0:
				corners.append_array([from * upper, to * upper, from * lower])
			if lower.x > 0:
				corners.append_array([to * upper, to * lower, from * lower])
	return corners
