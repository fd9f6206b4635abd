# Finds room for one session: on a server that already hosts some if it can, or else on a fresh one.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    - matchLabels: { agones.dev/fleet: footfall }
      gameServerState: Allocated
      counters:
        # One whose last session has ended is about to shut down.
        sessions: { minCount: 1, minAvailable: 1 }
    - matchLabels: { agones.dev/fleet: footfall }
      gameServerState: Ready
  counters:
    sessions: { action: Increment, amount: 1 }
