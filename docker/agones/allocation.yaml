# Finds room for one session: on a server that already hosts some if it can, or else on a fresh one.
# Agones gives out each server at most once in 500 ms, so retry after "UnAllocated" or "Contention".
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    - matchLabels: { agones.dev/fleet: footfall, retiring: "false" }
      gameServerState: Allocated
      counters:
        # One whose count has fallen to 0 is about to shut down.
        sessions: { minCount: 1, minAvailable: 1 }
    - matchLabels: { agones.dev/fleet: footfall }
      gameServerState: Ready
  counters:
    sessions: { action: Increment, amount: 1 }
