extends "check.gd"
## Runs the scene that the manual's first steps make, and walks its character on the server.


func run() -> void:
	var scene := (load("res://main.tscn") as PackedScene).instantiate()
	root.add_child(scene)
	var session: FootfallSession = scene.get_node(^"FootfallSession")
	var camera: Camera3D = scene.get_node(^"FootfallCamera")
	await until("the player appears", func() -> bool: return session.local_player != null)
	await play_ticks(session, 10)
	var character: FootfallCharacter = session.local_player.node
	var start := character.position
	var ahead := (-camera.global_basis.z).slide(Vector3.UP).normalized()
	set_key(KEY_W, true)
	await until("it walks 3 m", func() -> bool: return (character.position - start).dot(ahead) > 3)
	expect(session.status.snapshots > 0, "it is on a server")
	expect(character.ik != null, "it has a figure")
	expect(camera.is_position_in_frustum(character.position + Vector3.UP), "the camera follows it")
	screenshot("first_scene")
	session.leave()
