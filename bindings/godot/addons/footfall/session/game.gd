class_name FootfallGame
extends RefCounted
## The tuning, and what the game's script declares. A reload replaces it.

enum Declared { MATCH, PLAYER, ENTITY, EVENT, MESSAGE, BUTTON, MOVE, CLASS, WEAPON }

## Each button's bit for [FootfallInput], with the script's buttons.
var buttons: Dictionary[StringName, int] = {}

var _client: FootfallClient
# For each of Declared, the declarations by their numbers.
var _declarations: Array[Dictionary] = []


func _init(client: FootfallClient) -> void:
	_client = client
	for what: int in Declared.values():
		var by_number := {}
		for declaration: Dictionary in client.get_declarations(what):
			by_number[declaration.number] = declaration
		_declarations.append(by_number)
	buttons.assign(client.get_built_in_buttons())
	for button: Dictionary in _declarations[Declared.BUTTON].values():
		buttons[button.name] = button.number


## Has the keys [code]name[/code], [code]number[/code] and [code]fields[/code]. A kind of entity
## also has the hints [code]shape[/code], [code]color[/code], [code]radius[/code] and
## [code]extent[/code]. It is empty if the script declares nothing with this number.
func get_declaration(what: Declared, number: int) -> Dictionary:
	return _declarations[what].get(number, {})


## The name of a script's class, weapon, move, event or kind of entity.
func get_name(what: Declared, number: int, otherwise := &"") -> StringName:
	return get_declaration(what, number).get("name", otherwise)


## A tuning key's value, such as [code]"move.run_speed"[/code].
func get_tuning(key: String, player_class := 0) -> float:
	return _client.get_tuning(key, player_class)


## The name that the level gives a surface, such as [code]"ice"[/code].
func get_surface_name(surface: int) -> String:
	return _client.get_surface_name(surface)


## The fields of the match, or of the player or the entity whose id is [param holder].
func get_fields(what: Declared, number: int, holder: int) -> FootfallFields:
	var ids: Dictionary = get_declaration(what, number).get("fields", {})
	return FootfallFields.new(_client, ids, holder)


## One of the last update's events, with its fields.
func read_event(index: int) -> FootfallEvent:
	var event := FootfallEvent.new()
	_client.read_event(index, event)
	var declaration := get_declaration(Declared.EVENT, event.type)
	if not declaration.is_empty():
		event.name = declaration.name
		var ids: Dictionary = declaration.fields
		for field: StringName in ids:
			var id: int = ids[field]
			event.fields[field] = _client.read_field(id, index)
	return event
