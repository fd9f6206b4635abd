class_name FootfallSession
extends Node3D
## Plays on a Footfall server, or in a local world, and keeps a node for each thing in view.
##
## In each frame it reads the input map, updates the client, moves those nodes and emits the
## frame's events. It runs before other nodes, so they see this frame's picture.

## The level has arrived, or a reload has replaced the game. Every node is then spawned afresh.
signal game_loaded
## The connection was refused, lost or closed by the server.
signal ended(ending: FootfallStatus.Ending, reason: String)
## The script has called [code]finish[/code] with this table.
signal match_finished(result: Dictionary)
## A player has come into view, or has gone out of it. Its node is freed after the second.
signal player_entered(player: FootfallPlayer)
signal player_left(player: FootfallPlayer)
signal entity_entered(entity: FootfallEntity)
signal entity_left(entity: FootfallEntity)
## Any event. [method event_signal] gives a signal for those of one name.
signal event_happened(event: FootfallEvent)
## The server has sent this client a message.
signal message_received(message: StringName, fields: Dictionary)

enum Start { MANUAL, LOCAL_WORLD, DEVELOPMENT_SERVER }

const Controls := preload("controls.gd")
const Spawner := preload("spawner.gd")

# The C API's FOOTFALL_OPTION_* and FOOTFALL_LOG_*.
const _NO_PREDICTION := 1
const _SYNC_EVENTS := 4
const _LOG_WARNING := 1
const _LOG_ERROR := 2

## What to do when the node is ready. A released game calls [method connect_with_token] instead.
@export var start := Start.MANUAL
## The server for [constant DEVELOPMENT_SERVER], which must use the public development key.
@export var development_server := "127.0.0.1:27500"
## A file from [code]footfall level --cook[/code] for [constant LOCAL_WORLD]. Without one, the
## level is the built-in playground.
@export_file("*.ffl") var local_level := ""

@export_group("Scenes")
## Shows a player. The default is a [FootfallCharacter] with its built-in figure.
@export var player_scene: PackedScene
## Shows a projectile. The default is a ball.
@export var projectile_scene: PackedScene
## Scenes by the kind of entity. Any other kind is drawn from its script's hints.
@export var entity_scenes: Dictionary[StringName, PackedScene] = {}
## Scenes by the name of a prop or a platform. Any other is drawn from its collision shape.
@export var object_scenes: Dictionary[StringName, PackedScene] = {}
## Draws the level's collision mesh. Turn it off once your scene has the level's own art.
@export var draw_level := true

@export_group("Input")
## While it is off, the player gets no input from the input map. Use it for menus and chat.
@export var input_enabled := true
## Attacks go to what is in the middle of the current camera's picture.
@export var aim_from_camera := true

@export_group("Network")
@export var predict := true
## Emits each event in the frame that shows it, and not as soon as it arrives.
@export var sync_events := true

## The C API, for what this node does not wrap. It is replaced by each connection or local world.
var client := FootfallClient.new()
var status := FootfallStatus.new()
## Null until the level has arrived, as is [member match_fields].
var game: FootfallGame
## What the game's script declares with [code]state.match[/code].
var match_fields: FootfallFields
## Those in view, by id.
var players: Dictionary[int, FootfallPlayer] = {}
var entities: Dictionary[int, FootfallEntity] = {}
## Null for a spectator, and until the player has appeared.
var local_player: FootfallPlayer:
	get:
		return players.get(status.own_id)
## What is under the crosshair: [code]hit[/code], [code]player[/code] and [code]position[/code].
var aim := {}
## If it is set, it gets each frame's [FootfallInput], and may change it before it is sent.
var input_filter := Callable()

var _spawner: Spawner
var _is_running := false
var _is_local := false
var _local_seconds := 0.0


func _init() -> void:
	process_priority = -100
	# A connection must be kept alive while the game is paused.
	process_mode = PROCESS_MODE_ALWAYS


func _ready() -> void:
	Controls.add_missing_actions()
	if start == Start.DEVELOPMENT_SERVER:
		connect_for_development({"servers": development_server})
	elif start == Start.LOCAL_WORLD and local_level.is_empty():
		open_local()
	elif start == Start.LOCAL_WORLD:
		var cooked := FileAccess.get_file_as_bytes(local_level)
		if cooked.is_empty():
			push_error("Footfall: cannot read the level %s" % local_level)
		else:
			open_local({"cooked_level": cooked})


func _process(delta: float) -> void:
	if not _is_running:
		return
	if _is_local and get_tree().paused:
		return
	_local_seconds += delta
	_send_input()
	var before := [status.scene_version, status.finished]
	_is_running = client.update(_local_seconds if _is_local else Time.get_ticks_usec() / 1e6)
	var reason := "" if _is_running else client.get_last_error()
	client.read_status(status)
	_print_log()
	var updated := client
	_show(status.scene_version != before[0], delta)
	# A signal's handler may have left, or joined another game.
	if client == updated and status.finished and not before[1]:
		match_finished.emit(client.get_result())
	if client == updated and not _is_running:
		ended.emit(status.ending, reason)


## Joins the server that a backend's connect token names. The token is 2,048 bytes, or their base64
## as from [method String.to_utf8_buffer].
func connect_with_token(token: PackedByteArray) -> Error:
	leave()
	return _begin(client.connect_with_token(token, _flags()), false)


## Mints a token with the public development key, and joins with it. [param grant] may have
## [code]servers[/code], [code]session[/code], [code]name[/code], [code]client_id[/code],
## [code]spectator[/code] and [code]params[/code].
func connect_for_development(grant := {}) -> Error:
	var token := client.mint_token(grant.merged({"servers": development_server}))
	return _report(false) if token.is_empty() else connect_with_token(token)


## Runs the server's simulation in this process. [param world] may have the members of the C API's
## [code]FootfallLocalWorld[/code], which the addon's manual lists.
func open_local(world := {}) -> Error:
	leave()
	return _begin(client.open_local(world, _flags()), true)


## Goes on with a local world under another level, tuning or script.
func reload_local(world: Dictionary) -> Error:
	return _report(client.reload_local(world))


## Tells the server, and frees every node that the session has spawned.
func leave() -> void:
	_is_running = false
	_clear()
	client.close()
	client = FootfallClient.new()
	status = FootfallStatus.new()
	game = null
	match_fields = null
	aim = {}


## Sends a message to the script's [code]on.message[/code], reliably and in order.
func send_message(message: StringName, fields := {}) -> Error:
	return _report(client.send_message(message, fields))


## The signal that is emitted, with a [FootfallEvent], for the events of one name.
func event_signal(event: StringName) -> Signal:
	var signal_name := "event:" + event
	if not has_user_signal(signal_name):
		add_user_signal(signal_name, [{"name": "event", "type": TYPE_OBJECT}])
	return Signal(self, signal_name)


func _flags() -> int:
	return (0 if predict else _NO_PREDICTION) | (_SYNC_EVENTS if sync_events else 0)


func _begin(opened: bool, is_local: bool) -> Error:
	_is_running = opened
	_is_local = is_local
	_local_seconds = 0.0
	return _report(opened)


func _report(succeeded: bool) -> Error:
	if not succeeded:
		push_error("Footfall: " + client.get_last_error())
	return OK if succeeded else FAILED


func _print_log() -> void:
	for line: Dictionary in client.take_log():
		var text := "Footfall: %s" % line.text
		match line.level:
			_LOG_ERROR:
				push_error(text)
			_LOG_WARNING:
				push_warning(text)
			_:
				print(text)


func _send_input() -> void:
	if local_player == null:
		return
	var input := FootfallInput.new()
	if input_enabled and not get_tree().paused:
		Controls.read(game.buttons, input)
	var camera := get_viewport().get_camera_3d()
	if camera != null:
		var view := global_transform.affine_inverse() * camera.global_transform
		var angles := view.basis.orthonormalized().get_euler()
		input.yaw = rad_to_deg(angles.y)
		input.pitch = rad_to_deg(angles.x)
		if aim_from_camera:
			aim = client.aim(view.origin, -view.basis.z, input)
	if input_filter.is_valid():
		input_filter.call(input)
	_report(client.set_input(input))


func _clear() -> void:
	var spawner := _spawner
	_spawner = null
	if spawner != null:
		spawner.clear()


func _show(is_new_game: bool, delta: float) -> void:
	var updated := client
	if is_new_game:
		var kept_players := players.keys()
		var kept_entities := entities.keys()
		_clear()
		if client != updated:
			return
		game = FootfallGame.new(client)
		match_fields = game.get_fields(FootfallGame.Declared.MATCH, 0, 0)
		_spawner = Spawner.new(self, kept_players, kept_entities)
		game_loaded.emit()
	if _spawner == null or client != updated:
		return
	var events: Array[FootfallEvent] = []
	for index in status.event_count:
		events.append(game.read_event(index))
	var messages := client.get_messages()
	_spawner.update(delta)
	for event in events:
		event_happened.emit(event)
		if has_user_signal("event:" + event.name):
			emit_signal("event:" + event.name, event)
	for message: Dictionary in messages:
		message_received.emit(message.name, message.fields)
