extends RefCounted
## The two teams' names and colors, by their numbers in the game's script.

const NAMES: Array[String] = ["Nobody", "Red", "Blue"]
const COLORS: Array[Color] = [Color.GRAY, Color(0.9, 0.25, 0.2), Color(0.2, 0.45, 0.95)]


static func color_of(team: int) -> Color:
	return COLORS[clampi(team, 0, 2)]
