extends CanvasLayer
## The crosshair, the score, the health bar and the chat.

const Teams := preload("teams.gd")
const CHAT_LINES := 6

@export var session: FootfallSession

var _lines := PackedStringArray()

@onready var crosshair: Label = $Crosshair
@onready var score: Label = $Score
@onready var notice: Label = $Notice
@onready var health: ProgressBar = $Health
@onready var chat: Label = $Chat
@onready var entry: LineEdit = $Entry


func _ready() -> void:
	session.game_loaded.connect(notice.hide)
	session.ended.connect(_on_ended)
	session.match_finished.connect(_on_match_finished)
	session.event_signal(&"said").connect(_on_said)
	session.event_signal(&"taken").connect(_announce.bind("%s has the flag"))
	session.event_signal(&"captured").connect(_announce.bind("%s has captured the flag"))
	entry.text_submitted.connect(_on_submitted)
	entry.editing_toggled.connect(_set_typing)


func _process(_delta: float) -> void:
	var player := session.local_player
	crosshair.visible = player != null
	health.visible = player != null
	if player != null:
		crosshair.modulate = Color.RED if session.aim.get("player", 0) != 0 else Color.WHITE
		health.max_value = player.get_tuning("combat.health")
		health.value = player.health
	if session.match_fields != null and session.match_fields.get(&"score") != null:
		score.text = "Red  %d : %d  Blue" % session.match_fields.get(&"score")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"chat") and session.local_player != null:
		get_viewport().set_input_as_handled()
		_set_typing(true)
		entry.edit()


func _set_typing(is_typing: bool) -> void:
	entry.visible = is_typing
	session.input_enabled = not is_typing


func _on_submitted(text: String) -> void:
	if not text.is_empty():
		session.send_message(&"chat", {"text": text})
	entry.clear()
	_set_typing(false)


func _on_said(event: FootfallEvent) -> void:
	_add_line("%s: %s" % [_name_in(event), event.fields.text])


func _announce(event: FootfallEvent, text: String) -> void:
	_add_line(text % _name_in(event))


func _name_in(event: FootfallEvent) -> String:
	var player: FootfallPlayer = session.players.get(event.fields.by)
	return player.name if player != null and player.name else "Someone"


# A plain label, so that nothing that a player types is taken for markup.
func _add_line(line: String) -> void:
	_lines.append(line)
	_lines = _lines.slice(-CHAT_LINES)
	chat.text = "\n".join(_lines)


func _on_match_finished(result: Dictionary) -> void:
	notice.text = "%s wins" % Teams.NAMES[result.get("winner", 0)]
	notice.show()


func _on_ended(ending: FootfallStatus.Ending, reason: String) -> void:
	if ending != FootfallStatus.Ending.MATCH_OVER:
		notice.text = reason
		notice.show()
