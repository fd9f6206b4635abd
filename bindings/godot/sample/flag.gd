extends Node3D
## A flag in its team's color. A carried one rides on its carrier's back.

const Teams := preload("teams.gd")
const ON_THE_BACK := Vector3(-0.15, 0.5, 0.2)

@onready var cloth: MeshInstance3D = $Cloth
@onready var session: FootfallSession = get_tree().get_first_node_in_group(&"session")


func show_entity(flag: FootfallEntity, _delta: float) -> void:
	var team: int = flag.fields.get(&"team")
	(cloth.material_override as StandardMaterial3D).albedo_color = Teams.color_of(team)
	# An entity is drawn in the past, and so would trail behind the predicted local player.
	var carrier: FootfallPlayer = session.players.get(flag.fields.get(&"carrier"))
	if carrier != null:
		position = carrier.position + carrier.rotation * ON_THE_BACK
		rotation_degrees.y = carrier.yaw - 150
