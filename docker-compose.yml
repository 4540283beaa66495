# SmartCrowd on one host. docs/operations.md explains it.
name: smartcrowd

x-smartcrowd: &smartcrowd
  image: smartcrowd:local
  pull_policy: never
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  env_file:
    - path: .env
      required: false
  environment:
    SMARTCROWD_HOME: /data
    SMARTCROWD_BROKER_URL: redis://:${REDIS_PASSWORD:?run deploy/new-secrets first}@redis:6379/0
    SMARTCROWD_DATABASE_URL: postgresql://smartcrowd:${POSTGRES_PASSWORD:?run deploy/new-secrets first}@postgres:5432/smartcrowd
  volumes: [home:/data]
  logging: &logging
    driver: local
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-check: &check
  interval: 30s
  timeout: 20s
  start_period: 60s

services:
  redis:
    image: redis:7.4-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: [redis:/data]
    logging: *logging
    healthcheck: {test: [CMD, redis-cli, -e, ping], interval: 5s, retries: 12}

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: smartcrowd
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    logging: *logging
    # Over TCP, since the server that first fills the volume listens only on a socket.
    healthcheck: {test: [CMD, pg_isready, --host=127.0.0.1, --username=smartcrowd], interval: 5s, retries: 12}

  migrate:
    <<: *smartcrowd
    build: {context: ., dockerfile: deploy/Dockerfile}
    pull_policy: build
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  gateway:
    <<: *smartcrowd
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      <<: *check
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/readyz')"]

  scheduler:
    <<: *smartcrowd
    command: [scheduler]
    healthcheck: {<<: *check, test: [CMD, smartcrowd, health, scheduler]}

  ingestion:
    <<: *smartcrowd
    command: [worker, ingestion]
    healthcheck: {<<: *check, test: [CMD, smartcrowd, health, ingestion]}

  embedding:
    <<: *smartcrowd
    command: [worker, embedding]
    healthcheck: {<<: *check, test: [CMD, smartcrowd, health, embedding]}

  classification:
    <<: *smartcrowd
    command: [worker, classification]
    healthcheck: {<<: *check, test: [CMD, smartcrowd, health, classification]}

  clustering:
    <<: *smartcrowd
    command: [worker, clustering]
    healthcheck: {<<: *check, test: [CMD, smartcrowd, health, clustering]}

  evaluation:
    <<: *smartcrowd
    command: [worker, evaluation]
    healthcheck: {<<: *check, test: [CMD, smartcrowd, health, evaluation]}

volumes:
  home:
  postgres:
  redis:
