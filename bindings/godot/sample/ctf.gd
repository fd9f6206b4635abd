extends Node3D
## Plays Footfall's ctf template. After "--", the command line may have --server=HOST:PORT,
## --name=NAME, --team=1 or 2, and --token=FILE for a backend's connect token.

const Teams := preload("teams.gd")
const TRACER_SECONDS := 0.08
const BLAST_SECONDS := 0.25

@onready var session: FootfallSession = $Session


func _ready() -> void:
	session.event_signal(&"shot").connect(_on_shot)
	session.event_signal(&"explosion").connect(_on_explosion)
	var flags: Dictionary[String, String] = {}
	for argument in OS.get_cmdline_user_args():
		flags[argument.get_slice("=", 0)] = argument.substr(argument.find("=") + 1)
	if flags.has("--token"):
		session.connect_with_token(FileAccess.get_file_as_bytes(flags["--token"]))
		return
	var grant := {
		"servers": flags.get("--server", session.development_server),
		"name": flags.get("--name", "Godot"),
		"params": {"team": flags["--team"].to_int()} if flags.has("--team") else {},
	}
	session.connect_for_development(grant)


func _on_shot(event: FootfallEvent) -> void:
	var shooter: FootfallPlayer = session.players.get(event.player)
	if shooter == null:
		return
	var muzzle := shooter.position + Vector3.UP * 0.72 * shooter.height
	var line := ImmediateMesh.new()
	line.surface_begin(Mesh.PRIMITIVE_LINES)
	line.surface_add_vertex(muzzle)
	line.surface_add_vertex(event.position)
	line.surface_end()
	_flash(line, Vector3.ZERO, Teams.color_of(shooter.team).lightened(0.5), TRACER_SECONDS)


func _on_explosion(event: FootfallEvent) -> void:
	var ball := SphereMesh.new()
	ball.radius = event.amount
	ball.height = 2 * event.amount
	_flash(ball, event.position, Color(1, 0.6, 0.2, 0.4), BLAST_SECONDS)


func _flash(mesh: Mesh, place: Vector3, color: Color, seconds: float) -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.albedo_color = color
	var flash := MeshInstance3D.new()
	flash.mesh = mesh
	flash.material_override = material
	flash.position = place
	add_child(flash)
	var fade := flash.create_tween()
	fade.tween_property(material, ^"albedo_color:a", 0.0, seconds)
	fade.tween_callback(flash.queue_free)
