class_name FootfallStatus
extends RefCounted
## The state of a connection or a local world, as of the last update.

enum Phase { CONNECTING, LOADING, PLAYING, ENDED }

## Why a connection was refused or is over. A later version may add more.
enum Ending {
	NONE,
	OTHER,
	NO_ANSWER,
	TOKEN_EXPIRED,
	OTHER_VERSION,
	TIMED_OUT,
	SESSION_FULL,
	SERVER_FULL,
	SHUTDOWN,
	NO_SUCH_SESSION,
	ALREADY_CONNECTED,
	REPLACED,
	KICKED,
	MATCH_OVER,
	BY_BACKEND,
}

var phase := Phase.CONNECTING
var ending := Ending.NONE
## How much of the level has arrived, from 0 to 1.
var progress := 0.0
## The local player's id. It is 0 for a spectator, and until the player has appeared.
var own_id := 0
var predicting := false
## The tick at which the local player is shown.
var tick := 0
## The earlier tick, with a fraction, at which the other players are shown.
var others_tick := 0.0
var event_count := 0
## In seconds.
var round_trip := 0.0
## The recent fraction of snapshots that were lost.
var loss := 0.0
## How often the server has overruled the prediction.
var corrections := 0
var snapshots := 0
var bytes_received := 0
var bytes_sent := 0
var scripted := false
var finished := false
## 0 until the level has arrived, then 1, and one more after each reload.
var scene_version := 0
## The same, but it rises only if the reload changed the level.
var level_version := 0
var reloading := false
