class_name FootfallEvent
extends RefCounted
## Something that has happened. Members that its kind does not use are zero.

## A built-in event such as [code]&"jump"[/code], or one that the game's script declares.
var name: StringName
var type := 0
var tick := 0
## A player's id, as is [member other]. That player may be out of view.
var player := 0
var other := 0
var subject := 0
var direction := FootfallPlayer.Direction.NONE
var amount := 0.0
var position := Vector3.ZERO
## The fields of a script's event.
var fields: Dictionary[StringName, Variant] = {}
