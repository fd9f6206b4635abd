extends "check.gd"
## Plays the sample project by its keys, on the level "forts". --play is alone, capture or watch.

const RED_HALL := Vector3(0, 0, 19)
const RED_BASE := Vector3(0, 0, 13)
const BLUE_BASE := Vector3(0, 0, -13)

var _sample: Node
var _session: FootfallSession
var _events: Array[FootfallEvent] = []


func run() -> void:
	Engine.max_fps = 120
	var scene: PackedScene = load(
		ProjectSettings.get_setting("application/run/main_scene") as String
	)
	_sample = scene.instantiate()
	root.add_child(_sample)
	_session = _sample.get_node(^"Session")
	_session.event_happened.connect(func(event: FootfallEvent) -> void: _events.append(event))
	await until("the player appears", func() -> bool: return _session.local_player != null)
	await play_ticks(_session, 30)
	await call("_" + flag("play"))
	_session.leave()


func _alone() -> void:
	await _run_to(RED_HALL)
	await tap(KEY_SPACE)
	await _run_to(RED_BASE)
	await tap(KEY_F)
	await _run_to(Vector3.ZERO)
	await play_ticks(_session, 30)
	var status := _session.status
	print("alone: %d corrections in %d snapshots" % [status.corrections, status.snapshots])
	expect(status.predicting, "the player is predicted")
	expect_equal(status.corrections, 0, "the number of corrections")
	for event: StringName in [&"jump", &"land", &"dashed", &"footfall"]:
		expect(_has_happened(event), "the event %s has happened" % event)


func _capture() -> void:
	await until("two bots are in view", func() -> bool: return _session.players.size() == 3)
	expect_equal(_text_of("Score"), "Red  0 : 0  Blue", "the score")
	for place: Vector3 in [RED_HALL, RED_BASE, BLUE_BASE, RED_BASE]:
		await _run_to(place)
	await until("the flag is captured", _has_happened.bind(&"captured"))
	await play_ticks(_session, 10)
	expect_equal(_text_of("Score"), "Red  1 : 0  Blue", "the score")
	expect_equal(_session.local_player.fields.get(&"captures"), 1, "the player's captures")
	var before := _session.local_player.position
	await _say("[b]wasd é")
	expect(_text_of("Chat").ends_with("Ada has captured the flag\nAda: [b]wasd é"), "chat is shown")
	expect(_session.local_player.position.distance_to(before) < 0.2, "typing does not move")
	print("capture: ", _text_of("Score"))


func _watch() -> void:
	await _say("Cover me")
	for place: Vector3 in [RED_HALL, Vector3(1, 0, 16)]:
		await _run_to(place)
	(_sample.get_node(^"Camera") as FootfallCamera).yaw = 8
	screenshot("ctf")
	await until("a bot takes a flag", _has_happened.bind(&"taken"))
	await until("a bot shoots", _has_happened.bind(&"shot"))


func _run_to(place: Vector3) -> void:
	var camera: FootfallCamera = _sample.get_node(^"Camera")
	var arrived := func() -> bool:
		var way := (place - _session.local_player.position).slide(Vector3.UP)
		camera.yaw = rad_to_deg(atan2(-way.x, -way.z))
		return way.length() < 0.7
	set_key(KEY_W, true)
	set_key(KEY_SHIFT, true)
	await until("the player reaches %s" % place, arrived)
	set_key(KEY_W, false)
	set_key(KEY_SHIFT, false)


func _say(text: String) -> void:
	await tap(KEY_T, ord("t"))
	for letter in text:
		await tap(ord(letter.to_upper()) as Key, ord(letter))
	await tap(KEY_ENTER)
	await until("the server passes the chat on", _has_happened.bind(&"said"))


func _has_happened(event_name: StringName) -> bool:
	return _events.any(func(event: FootfallEvent) -> bool: return event.name == event_name)


func _text_of(label: String) -> String:
	return (_sample.get_node("Hud/" + label) as Label).text
