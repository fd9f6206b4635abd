# Keeps room for 16 more sessions than are running.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: footfall
spec:
  fleetName: footfall
  policy:
    type: Counter
    counter:
      key: sessions
      bufferSize: 16
      minCapacity: 16
      maxCapacity: 800
