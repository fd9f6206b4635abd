extends RefCounted
## Reads Godot's input map. A button's action is its name after [constant PREFIX].

const PREFIX := "footfall_"
const DEAD_ZONE := 0.2

const KEYS: Dictionary[String, Key] = {
	"move_forward": KEY_W,
	"move_back": KEY_S,
	"move_left": KEY_A,
	"move_right": KEY_D,
	"run": KEY_SHIFT,
	"jump": KEY_SPACE,
	"slide": KEY_C,
	"roll": KEY_Q,
	"weapon1": KEY_1,
	"weapon2": KEY_2,
	"crouch": KEY_CTRL,
	"grab": KEY_E,
}
const MOUSE_BUTTONS: Dictionary[String, MouseButton] = {
	"attack": MOUSE_BUTTON_LEFT,
	"lock": MOUSE_BUTTON_RIGHT,
}
const JOY_BUTTONS: Dictionary[String, JoyButton] = {
	"run": JOY_BUTTON_LEFT_STICK,
	"jump": JOY_BUTTON_A,
	"slide": JOY_BUTTON_X,
	"roll": JOY_BUTTON_B,
	"attack": JOY_BUTTON_RIGHT_SHOULDER,
	"lock": JOY_BUTTON_RIGHT_STICK,
	"weapon1": JOY_BUTTON_DPAD_LEFT,
	"weapon2": JOY_BUTTON_DPAD_RIGHT,
	"crouch": JOY_BUTTON_LEFT_SHOULDER,
	"grab": JOY_BUTTON_Y,
}
# An axis, and the way along it.
const JOY_AXES: Dictionary[String, Vector2i] = {
	"move_forward": Vector2i(JOY_AXIS_LEFT_Y, -1),
	"move_back": Vector2i(JOY_AXIS_LEFT_Y, 1),
	"move_left": Vector2i(JOY_AXIS_LEFT_X, -1),
	"move_right": Vector2i(JOY_AXIS_LEFT_X, 1),
	"look_up": Vector2i(JOY_AXIS_RIGHT_Y, -1),
	"look_down": Vector2i(JOY_AXIS_RIGHT_Y, 1),
	"look_left": Vector2i(JOY_AXIS_RIGHT_X, -1),
	"look_right": Vector2i(JOY_AXIS_RIGHT_X, 1),
}


## Gives default bindings to each action that the project does not define.
static func add_missing_actions() -> void:
	for control: String in JOY_AXES.keys() + JOY_BUTTONS.keys():
		var action := PREFIX + control
		if not InputMap.has_action(action):
			InputMap.add_action(action, DEAD_ZONE)
			for event in _default_events(control):
				InputMap.action_add_event(action, event)


static func read(buttons: Dictionary[StringName, int], input: FootfallInput) -> void:
	var stick := Input.get_vector(
		&"footfall_move_left",
		&"footfall_move_right",
		&"footfall_move_back",
		&"footfall_move_forward"
	)
	input.right = stick.x
	input.forward = stick.y
	for button in buttons:
		var action := PREFIX + button
		if InputMap.has_action(action):
			input.held |= buttons[button] if Input.is_action_pressed(action) else 0
			input.pressed |= buttons[button] if Input.is_action_just_pressed(action) else 0


static func _default_events(control: String) -> Array[InputEvent]:
	var events: Array[InputEvent] = []
	if KEYS.has(control):
		var key := InputEventKey.new()
		key.physical_keycode = KEYS[control]
		events.append(key)
	if MOUSE_BUTTONS.has(control):
		var click := InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTONS[control]
		events.append(click)
	if JOY_BUTTONS.has(control):
		var button := InputEventJoypadButton.new()
		button.button_index = JOY_BUTTONS[control]
		events.append(button)
	if JOY_AXES.has(control):
		var motion := InputEventJoypadMotion.new()
		motion.axis = JOY_AXES[control].x as JoyAxis
		motion.axis_value = JOY_AXES[control].y
		events.append(motion)
	for event in events:
		event.device = -1  # Any device.
	return events
