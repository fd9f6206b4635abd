@tool
extends RefCounted
## Writes nodes and bare triangles as a binary glTF file.
##
## Godot's own GLTFDocument renames nodes to make them unique, and a level's names are its meaning.

const _FLOAT := 5126

var _nodes: Array[Dictionary] = []
var _roots: Array[int] = []
var _meshes: Array[Dictionary] = []
var _accessors: Array[Dictionary] = []
var _positions := PackedByteArray()


## Returns the node's index. [param placement] has no scale, and is relative to [param parent].
func add_node(node_name: String, placement: Transform3D, extras: Dictionary, parent := -1) -> int:
	var turn := placement.basis.get_rotation_quaternion()
	var node := {
		"name": node_name,
		"translation": to_list(placement.origin),
		"rotation": [turn.x, turn.y, turn.z, turn.w],
	}
	if not extras.is_empty():
		node.extras = extras
	var siblings: Array = _roots if parent < 0 else _nodes[parent].get_or_add("children", [])
	siblings.append(_nodes.size())
	_nodes.append(node)
	return _nodes.size() - 1


## [param corners] are clockwise, as Godot has them.
func set_mesh(node: int, corners: PackedVector3Array) -> void:
	var bounds := [corners[0], corners[0]] as Array[Vector3]
	for corner in corners:
		bounds[0] = bounds[0].min(corner)
		bounds[1] = bounds[1].max(corner)
	_nodes[node].mesh = _meshes.size()
	_meshes.append({"primitives": [{"attributes": {"POSITION": _accessors.size()}}]})
	var accessor := {
		"bufferView": 0,
		"byteOffset": _positions.size(),
		"componentType": _FLOAT,
		"type": "VEC3",
		"count": corners.size(),
		"min": to_list(bounds[0]),
		"max": to_list(bounds[1]),
	}
	_accessors.append(accessor)
	var anticlockwise := corners.duplicate()
	anticlockwise.reverse()
	_positions.append_array(anticlockwise.to_byte_array())


func save(path: String) -> Error:
	var document := {
		"asset": {"version": "2.0", "generator": "Footfall's Godot addon"},
		"scene": 0,
		"scenes": [{"nodes": _roots}],
		"nodes": _nodes,
		"meshes": _meshes,
		"accessors": _accessors,
		"bufferViews": [{"buffer": 0, "byteLength": _positions.size(), "byteStride": 12}],
		"buffers": [{"byteLength": _positions.size()}],
	}
	var json := JSON.stringify(document, "", true, true).to_utf8_buffer()
	json.append_array(" ".repeat(posmod(-json.size(), 4)).to_ascii_buffer())
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	var bytes := "glTF".to_ascii_buffer()
	bytes.append_array(PackedInt32Array([2, 28 + json.size() + _positions.size()]).to_byte_array())
	bytes.append_array(_chunk("JSON".to_ascii_buffer(), json))
	bytes.append_array(_chunk("BIN".to_ascii_buffer() + PackedByteArray([0]), _positions))
	return OK if file.store_buffer(bytes) else ERR_FILE_CANT_WRITE


static func to_list(vector: Vector3) -> Array[float]:
	return [vector.x, vector.y, vector.z]


static func _chunk(type: PackedByteArray, data: PackedByteArray) -> PackedByteArray:
	return PackedInt32Array([data.size()]).to_byte_array() + type + data
