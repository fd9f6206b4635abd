# In this folder: docker compose up
name: footfall

x-footfall: &footfall
  build:
    context: ..
    dockerfile: docker/Dockerfile
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  key:
    <<: *footfall
    command: [keygen, --if-missing, --out, /run/secrets/footfall_key]
    healthcheck: { disable: true }
    volumes: ["key:/run/secrets"]

  server:
    <<: *footfall
    environment:
      # Where players outside Docker's network reach the published port.
      FOOTFALL_PUBLIC_ADDRESS: ${FOOTFALL_PUBLIC_ADDRESS:-127.0.0.1:27500}
    ports: ["27500:27500/udp", "127.0.0.1:27501:27501"]
    volumes: ["key:/run/secrets:ro", "recordings:/recordings"]
    stop_grace_period: 15s
    restart: on-failure
    depends_on:
      key: { condition: service_completed_successfully }

  bots:
    <<: *footfall
    command: [bot, --connect, "server:27500", --count, "32", --sessions, "2"]
    healthcheck: { disable: true }
    volumes: ["key:/run/secrets:ro"]
    depends_on:
      server: { condition: service_healthy }

  prometheus:
    image: prom/prometheus:v2.53.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus.yml:/etc/prometheus/prometheus.yml:ro"]

volumes:
  key:
  recordings:
