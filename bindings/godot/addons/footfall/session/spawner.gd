extends RefCounted
## Keeps a session's nodes in step with its client's view, for one version of the game.

enum Thing { PLAYER, PROJECTILE, PROP, ENTITY }
enum Part { LEVEL, VOLUME, PLATFORM, PROP }

const Placeholders := preload("placeholders.gd")

var _session: FootfallSession
var _client: FootfallClient
var _game: FootfallGame
var _root := Node3D.new()
var _platforms: Array[Node3D] = []
var _props: Array[Node3D] = []
var _props_in_view: Dictionary[int, Node3D] = {}
# By owner and serial, since the local player's throw is shown before the server gives it an id.
var _projectiles: Dictionary[Vector2i, Node3D] = {}
# What was in view before a reload, and so does not enter it again.
var _carried_over: Array[Dictionary] = []
var _is_cleared := false


func _init(session: FootfallSession, player_ids: Array, entity_ids: Array) -> void:
	_session = session
	_client = session.client
	_game = session.game
	_root.name = "World"
	_root.process_mode = Node.PROCESS_MODE_PAUSABLE
	# These nodes move in every frame, and are already interpolated.
	_root.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	session.add_child(_root, true)
	_add_level()
	for id: int in player_ids:
		_carried_over.append({"kind": Thing.PLAYER, "id": id})
	for id: int in entity_ids:
		_carried_over.append({"kind": Thing.ENTITY, "id": id})


func update(delta: float) -> void:
	for thing: Dictionary in _client.get_left():
		_leave(thing)
	for thing: Dictionary in _client.get_entered() + _carried_over:
		if not _is_cleared:
			_enter(thing)
	_carried_over.clear()
	if _is_cleared:
		return
	for player: FootfallPlayer in _session.players.values():
		_client.read_player(player.id, player)
		_show_player(player, delta)
	for entity: FootfallEntity in _session.entities.values():
		_client.place_entity(entity.id, entity.node)
		if entity.node.has_method(&"show_entity"):
			entity.node.call(&"show_entity", entity, delta)
	for index in _platforms.size():
		_client.place_platform(index, _platforms[index])
	for index in _props_in_view:
		_client.place_prop(index, _props_in_view[index])
	_show_projectiles(delta)


func clear() -> void:
	_is_cleared = true
	for id: int in _session.players.keys():
		_remove_player(id)
	for id: int in _session.entities.keys():
		_remove_entity(id)
	_root.name = "OldWorld"
	_root.hide()
	_root.queue_free()


func _add_level() -> void:
	if _session.draw_level:
		_root.add_child(Placeholders.level(_client.get_shape(Part.LEVEL, 0)))
	var level := _client.get_level()
	for index: int in level.platform_count:
		_platforms.append(_add_object(Part.PLATFORM, index))
	for index: int in level.prop_count:
		_props.append(_add_object(Part.PROP, index))
		_show_prop(index, _client.place_prop(index, _props[index]))


func _add_object(part: Part, index: int) -> Node3D:
	var shape := _client.get_shape(part, index)
	var object_name: String = shape.name
	var scene: PackedScene = _session.object_scenes.get(object_name)
	var node := Placeholders.object(shape, part == Part.PROP) if scene == null else _make(scene)
	return _add(node, object_name if object_name else "Object")


func _make(scene: PackedScene) -> Node3D:
	var node := scene.instantiate()
	if node is Node3D:
		return node
	push_error("Footfall: the root of %s must be a Node3D" % scene.resource_path)
	node.free()
	return Node3D.new()


func _add(node: Node3D, node_name: String) -> Node3D:
	node.name = node_name
	_root.add_child(node, true)
	return node


func _enter(thing: Dictionary) -> void:
	var id: int = thing.id
	match thing.kind:
		Thing.PLAYER when not _session.players.has(id):
			_add_player(id)
		Thing.ENTITY when not _session.entities.has(id):
			_add_entity(id)
		Thing.PROP:
			_show_prop(id - 1, true)


func _leave(thing: Dictionary) -> void:
	var id: int = thing.id
	match thing.kind:
		Thing.PLAYER:
			_remove_player(id)
		Thing.ENTITY:
			_remove_entity(id)
		Thing.PROP when id <= _props.size():
			_show_prop(id - 1, false)


func _show_prop(index: int, is_in_view: bool) -> void:
	_props[index].visible = is_in_view
	if is_in_view:
		_props_in_view[index] = _props[index]
	else:
		_props_in_view.erase(index)


func _add_player(id: int) -> void:
	var player := FootfallPlayer.new()
	if not _client.read_player(id, player):
		return
	player.game = _game
	player.fields = _game.get_fields(FootfallGame.Declared.PLAYER, 0, id)
	var scene := _session.player_scene
	player.node = _add(FootfallCharacter.new() if scene == null else _make(scene), "Player%d" % id)
	_session.players[id] = player
	_show_player(player, 0.0)
	_session.player_entered.emit(player)


func _show_player(player: FootfallPlayer, delta: float) -> void:
	player.is_local = player.id == _session.status.own_id
	# A name is sent reliably, and so may come after the player's first snapshot.
	if player.name.is_empty():
		player.name = _client.get_player_name(player.id)
	player.node.position = player.position
	player.node.quaternion = player.rotation
	if player.node.has_method(&"show_player"):
		player.node.call(&"show_player", player, delta)


func _remove_player(id: int) -> void:
	var player: FootfallPlayer = _session.players.get(id)
	if player != null:
		_session.players.erase(id)
		player.node.queue_free()
		_session.player_left.emit(player)


func _add_entity(id: int) -> void:
	var kind: Variant = _client.get_entity_kind(id)
	if kind == null:
		return
	var number: int = kind
	var declaration := _game.get_declaration(FootfallGame.Declared.ENTITY, number)
	var entity := FootfallEntity.new()
	entity.id = id
	entity.kind = declaration.name
	entity.fields = _game.get_fields(FootfallGame.Declared.ENTITY, number, id)
	var scene: PackedScene = _session.entity_scenes.get(entity.kind)
	entity.node = Placeholders.entity(declaration) if scene == null else _make(scene)
	_client.place_entity(id, entity.node)
	_add(entity.node, "%s%d" % [entity.kind.to_pascal_case(), id])
	_session.entities[id] = entity
	_session.entity_entered.emit(entity)


func _remove_entity(id: int) -> void:
	var entity: FootfallEntity = _session.entities.get(id)
	if entity != null:
		_session.entities.erase(id)
		entity.node.queue_free()
		_session.entity_left.emit(entity)


func _show_projectiles(delta: float) -> void:
	var gone := _projectiles
	_projectiles = {}
	for projectile: Dictionary in _client.get_projectiles():
		var thrower: int = projectile.owner
		var serial: int = projectile.serial
		var key := Vector2i(thrower, serial)
		var node: Node3D = gone.get(key)
		gone.erase(key)
		if node == null:
			var scene := _session.projectile_scene
			node = Placeholders.projectile(projectile) if scene == null else _make(scene)
			node.position = projectile.position
			_add(node, "Projectile")
		_projectiles[key] = node
		node.position = projectile.position
		if node.has_method(&"show_projectile"):
			node.call(&"show_projectile", projectile, delta)
	for node: Node3D in gone.values():
		node.queue_free()
