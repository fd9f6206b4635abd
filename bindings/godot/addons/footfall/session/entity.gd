class_name FootfallEntity
extends RefCounted
## Something that the game's script has spawned, such as a flag.

var id := 0
## The name that the script gave to [code]state.entity[/code].
var kind: StringName
var fields: FootfallFields
## The instance of its scene. The session moves it.
var node: Node3D
