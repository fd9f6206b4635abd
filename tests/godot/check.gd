extends SceneTree
## What the checks share. Each overrides [method run], and is started with --script.

var _failures := 0


func _initialize() -> void:
	# Drawing in software takes so long that it is done only for screenshots.
	RenderingServer.render_loop_enabled = false
	await process_frame
	await run()
	print("PASSED" if _failures == 0 else "FAILED")
	quit(mini(_failures, 1))


func run() -> void:
	await process_frame


## The value of --NAME=VALUE after "--" on the command line.
static func flag(flag_name: String) -> String:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--%s=" % flag_name):
			return argument.get_slice("=", 1)
	return ""


func expect(holds: bool, what: String) -> void:
	if not holds:
		_failures += 1
		push_error("not true: " + what)


func expect_equal(found: Variant, wanted: Variant, what: String) -> void:
	expect(
		typeof(found) == typeof(wanted) and found == wanted,
		"%s is %s, not %s" % [what, wanted, found]
	)


## Waits for a condition, for at most a minute.
func until(what: String, condition: Callable) -> void:
	var deadline := Time.get_ticks_msec() + 60_000
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			expect(false, "within a minute, " + what)
			quit(1)
		await process_frame


func play_ticks(session: FootfallSession, ticks: int) -> void:
	var last := session.status.tick + ticks
	await until("%d ticks pass" % ticks, func() -> bool: return session.status.tick >= last)


## As a keyboard would, so that the input map is tested too.
func set_key(key: Key, is_down: bool, character := 0) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.unicode = character
	event.pressed = is_down
	Input.parse_input_event(event)


func tap(key: Key, character := 0) -> void:
	set_key(key, true, character)
	await process_frame
	set_key(key, false)
	await process_frame
	await process_frame


## Does nothing without a display.
func screenshot(picture: String) -> void:
	if DisplayServer.get_name() != "headless":
		RenderingServer.force_draw()
		RenderingServer.force_draw()
		var path := flag("screenshots").path_join(picture + ".png")
		expect(root.get_texture().get_image().save_png(path) == OK, "%s is saved" % path)
