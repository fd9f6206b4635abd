@tool
extends RefCounted
## The triangles of a convex shape, which Godot and Footfall both give only as points.

# Points that are nearer to a face than this share of the shape's size count as on it.
const _TOLERANCE := 1e-5


## Three corners for each triangle, clockwise from outside as Godot draws them. It is empty if the
## points enclose no volume.
static func triangles(points: PackedVector3Array) -> PackedVector3Array:
	if points.size() < 4:
		return []
	var a := _farthest(points, points[0].distance_to)
	var b := _farthest(points, a.distance_to)
	var tolerance := _TOLERANCE * a.distance_to(b)
	var c := _farthest(points, func(p: Vector3) -> float: return (p - a).cross(b - a).length())
	var base := Plane(a, b, c)
	var d := _farthest(points, func(p: Vector3) -> float: return absf(base.distance_to(p)))
	if absf(base.distance_to(d)) <= tolerance:
		return []
	var hull := PackedVector3Array([a, b, c, b, a, d, c, b, d, a, c, d])
	if base.distance_to(d) > 0:
		hull.reverse()
	# Taking the outermost points first leaves few slivers.
	var middle := (a + b + c + d) / 4
	var sorted := Array(points)
	sorted.sort_custom(
		func(p: Vector3, q: Vector3) -> bool: return middle.distance_to(p) > middle.distance_to(q)
	)
	for point: Vector3 in sorted:
		hull = _with_point(hull, point, tolerance)
	return hull


static func _farthest(points: PackedVector3Array, distance: Callable) -> Vector3:
	var best := points[0]
	for point in points:
		if distance.call(point) > distance.call(best):
			best = point
	return best


# Replaces the faces that the point sees by a fan from the point to their outline.
static func _with_point(
	hull: PackedVector3Array, point: Vector3, tolerance: float
) -> PackedVector3Array:
	var grown := PackedVector3Array()
	var edges: Dictionary[PackedVector3Array, bool] = {}
	for first in range(0, hull.size(), 3):
		var face := hull.slice(first, first + 3)
		if Plane(face[0], face[1], face[2]).distance_to(point) <= tolerance:
			grown.append_array(face)
			continue
		for corner in 3:
			edges[PackedVector3Array([face[corner], face[(corner + 1) % 3]])] = true
	for edge in edges:
		if not edges.has(PackedVector3Array([edge[1], edge[0]])):
			grown.append_array([edge[0], edge[1], point])
	return grown
