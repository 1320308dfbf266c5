# docker compose -f docs/deploy/compose.yaml up, then open http://localhost:8080/lightsout/
x-replica: &replica
  build: ../..
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 10s
  # From these the service takes two workers and a memory budget of 1 GiB.
  cpus: 2
  mem_limit: 2g
  environment:
    LIGHTSOUT_LOG: json

services:
  replica1: *replica
  replica2: *replica
  proxy:
    image: nginx:stable-alpine
    command: [nginx, -p, /tmp, -c, /etc/lightsout/nginx.conf, -g, "daemon off;"]
    # The whole folder, for the certificate, key and passwords beside nginx.conf.
    volumes: [".:/etc/lightsout:ro"]
    ports: ["127.0.0.1:8080:8080", "127.0.0.1:8443:8443"]
    restart: unless-stopped
    depends_on:
      replica1: { condition: service_healthy }
      replica2: { condition: service_healthy }
