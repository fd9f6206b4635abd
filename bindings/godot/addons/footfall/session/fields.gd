class_name FootfallFields
extends RefCounted
## The fields that a game's script declares for the match, a player or an entity, as properties.
##
## They are read-only and always current. An array field is an [Array], counted from 0, and a field
## that refers to a player or an entity is its id.

var _client: FootfallClient
var _ids: Dictionary
var _holder: int


func _init(client: FootfallClient, ids: Dictionary, holder: int) -> void:
	_client = client
	_ids = ids
	_holder = holder


func _get(property: StringName) -> Variant:
	if not _ids.has(property):
		return null
	var id: int = _ids[property]
	return _client.read_field(id, _holder)


func _get_property_list() -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	for field: StringName in _ids:
		var usage := PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY
		properties.append({"name": field, "type": typeof(_get(field)), "usage": usage})
	return properties
