extends RefCounted
## The built-in figure: a skinned humanoid 1.8 m tall, with Godot's standard bone names.

# Each bone's parent and place. A name with %s is made for both sides, from the right one's place.
const _BONES: Dictionary[String, Array] = {
	"Hips": ["", Vector3(0, 0.93, 0)],
	"Spine": ["Hips", Vector3(0, 1.07, 0)],
	"Head": ["Spine", Vector3(0, 1.54, 0)],
	"%sUpperLeg": ["Hips", Vector3(0.1, 0.93, 0)],
	"%sLowerLeg": ["%sUpperLeg", Vector3(0.1, 0.49, 0)],
	"%sFoot": ["%sLowerLeg", Vector3(0.1, 0.05, 0)],
	"%sUpperArm": ["Spine", Vector3(0.205, 1.44, 0)],
	"%sLowerArm": ["%sUpperArm", Vector3(0.205, 1.16, 0)],
	"%sHand": ["%sLowerArm", Vector3(0.205, 0.88, 0)],
}
# Rounded blocks: the bone, the middle relative to it, the size, and the shade.
const _PARTS: Array[Array] = [
	["Hips", Vector3(0, 0.03, 0), Vector3(0.31, 0.22, 0.21), 0.3],
	["Spine", Vector3(0, 0.06, 0), Vector3(0.25, 0.22, 0.18), 1.0],
	["Spine", Vector3(0, 0.27, 0), Vector3(0.36, 0.32, 0.23), 1.0],
	["Head", Vector3(0, -0.02, 0), Vector3(0.09, 0.14, 0.09), 0.3],
	["Head", Vector3(0, 0.14, 0), Vector3(0.2, 0.24, 0.22), 1.0],
	["Head", Vector3(0, 0.15, -0.08), Vector3(0.17, 0.07, 0.09), 0.08],
	["%sUpperLeg", Vector3(0, -0.22, 0), Vector3(0.15, 0.5, 0.16), 1.0],
	["%sLowerLeg", Vector3(0, 0, 0), Vector3(0.11, 0.11, 0.12), 0.3],
	["%sLowerLeg", Vector3(0, -0.22, 0), Vector3(0.11, 0.46, 0.12), 1.0],
	["%sFoot", Vector3(0, -0.005, -0.045), Vector3(0.1, 0.09, 0.25), 0.3],
	["%sUpperArm", Vector3(0, 0, 0), Vector3(0.13, 0.13, 0.13), 0.3],
	["%sUpperArm", Vector3(0, -0.14, 0), Vector3(0.095, 0.32, 0.1), 1.0],
	["%sLowerArm", Vector3(0, -0.13, 0), Vector3(0.08, 0.31, 0.085), 1.0],
	["%sHand", Vector3(0, -0.03, 0), Vector3(0.075, 0.11, 0.09), 0.3],
]
const _SIDES: Dictionary[String, Vector3] = {"Left": Vector3(-1, 1, 1), "Right": Vector3.ONE}

static var _mesh: ArrayMesh


static func build(material: Material) -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	skeleton.name = "Figure"
	for side in _SIDES:
		for pattern in _BONES:
			_add_bone(skeleton, pattern, side)
	skeleton.reset_bone_poses()
	if _mesh == null:
		_mesh = _build_mesh(skeleton)
	var instance := MeshInstance3D.new()
	instance.mesh = _mesh
	instance.material_override = material
	instance.skin = skeleton.create_skin_from_rest_transforms()
	instance.skeleton = ^".."
	skeleton.add_child(instance)
	return skeleton


static func _add_bone(skeleton: Skeleton3D, pattern: String, side: String) -> void:
	if skeleton.find_bone(pattern.replace("%s", side)) >= 0:
		return
	var bone := skeleton.add_bone(pattern.replace("%s", side))
	var parent: String = _BONES[pattern][0]
	var offset: Vector3 = _BONES[pattern][1]
	if not parent.is_empty():
		skeleton.set_bone_parent(bone, skeleton.find_bone(parent.replace("%s", side)))
		offset -= _BONES[parent][1]
	skeleton.set_bone_rest(bone, Transform3D(Basis.IDENTITY, offset * _SIDES[side]))


static func _build_mesh(skeleton: Skeleton3D) -> ArrayMesh:
	var ball := SphereMesh.new()
	ball.radial_segments = 12
	ball.rings = 7
	var corners := ball.get_faces()
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_weights([1, 0, 0, 0])
	for part in _PARTS:
		var pattern: String = part[0]
		var size: Vector3 = part[2]
		var shade: float = part[3]
		for side: String in _SIDES.keys() if pattern.contains("%s") else [""]:
			var bone := skeleton.find_bone(pattern.replace("%s", side))
			var middle: Vector3 = skeleton.get_bone_global_rest(bone).origin + part[1]
			surface.set_bones([bone, 0, 0, 0])
			surface.set_color(Color(shade, shade, shade))
			for corner in corners:
				# Part of the way from a ball to a box.
				var out := corner.normalized()
				var boxy := out.lerp(out / out.abs()[out.abs().max_axis_index()], 0.3)
				surface.set_normal((out / size).normalized())
				surface.add_vertex(middle + boxy * size / 2)
	surface.index()
	return surface.commit()
