// Squares of one metre, on both sides of each triangle, since a level's windings are mixed.
shader_type spatial;
render_mode cull_disabled;

uniform vec3 color : source_color;

varying vec3 place;

void vertex() {
	// The offset keeps a face that lies on a whole metre from flickering between two squares.
	place = VERTEX + vec3(0.013);
}

void fragment() {
	vec3 cell = floor(place);
	ALBEDO = color * (0.88 + 0.12 * mod(cell.x + cell.y + cell.z, 2.0));
	// So that a face in shadow still shows in a scene with no ambient light.
	EMISSION = 0.08 * ALBEDO;
	ROUGHNESS = 1.0;
}
