# Two servers on PostgreSQL, on the loopback ports that deploy/nginx.conf forwards to.
# Put POSTGRES_PASSWORD=… in a file called .env, then: docker compose up --detach

name: pusoydos

x-server: &server
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  depends_on:
    database:
      condition: service_healthy
  environment:
    PUSOYDOS_DATABASE: postgresql://pusoydos@database/pusoydos
    PGPASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    # A proxy on this computer reaches a container from its network's gateway or, under Docker
    # Desktop, from that program's own subnet. If you changed that, set TRUSTED_PROXY in .env.
    PUSOYDOS_TRUSTED_PROXY: ${TRUSTED_PROXY:-172.28.52.1,192.168.65.0/24}
  ulimits:
    nofile: 65536

services:
  first:
    <<: *server
    ports: ["127.0.0.1:8000:8000"]
  second:
    <<: *server
    ports: ["127.0.0.1:8001:8000"]
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: pusoydos
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "pusoydos"]
      interval: 2s
      retries: 30
    volumes: ["database:/var/lib/postgresql/data"]

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.52.0/24
          gateway: 172.28.52.1

volumes:
  database:
