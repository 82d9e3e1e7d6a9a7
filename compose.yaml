# Tact over PostgreSQL: `docker compose --profile cpu up`, or `--profile gpu`. Set POSTGRES_PASSWORD first.
x-tact: &tact
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  environment:
    TACT_DATABASE_URL: postgresql://tact@database/tact
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
  volumes:
    - shop:/shop
  ports:
    - 127.0.0.1:5005:5005
  depends_on:
    database:
      condition: service_healthy

services:
  tact:
    <<: *tact
    profiles: [cpu]

  tact-gpu:
    <<: *tact
    profiles: [gpu]
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tact
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume answers on its socket and is then stopped.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tact]
      interval: 2s
      start_period: 60s

volumes:
  shop:
  database:
