class_name FootfallInput
extends RefCounted
## What a player wants to do in this frame.

## The stick, relative to [member yaw].
var right := 0.0
var forward := 0.0
## Where the camera looks, in degrees.
var yaw := 0.0
var pitch := 0.0
## The bits, from [member FootfallGame.buttons], of the buttons that are down.
var held := 0
## Those that went down since the last frame, even if they are up again.
var pressed := 0
