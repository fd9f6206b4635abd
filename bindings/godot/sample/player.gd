extends FootfallCharacter
## A character in its team's color, with its name above it. Set [member model] in player.tscn to
## replace the built-in figure.

const Teams := preload("teams.gd")

@onready var label: Label3D = $Name


func show_player(shown: FootfallPlayer, delta: float) -> void:
	super(shown, delta)
	color = Teams.color_of(shown.team)
	label.visible = not shown.is_local
	label.text = shown.name
	label.modulate = color.lightened(0.4)
