# Two APIs on one PostgreSQL, behind a relay. Settings come from .env beside this file; see docs/deployment.md.
name: millrace

x-auth: &auth
  MILLRACE_AUTH_ISSUER: ${MILLRACE_AUTH_ISSUER:?set it in deploy/.env}
  MILLRACE_AUTH_AUDIENCE: ${MILLRACE_AUTH_AUDIENCE:-millrace}
  MILLRACE_AUTH_JWKS_URL: ${MILLRACE_AUTH_JWKS_URL:-}
  MILLRACE_AUTH_SECRET: ${MILLRACE_AUTH_SECRET:-}

x-millrace: &millrace
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Docker's own 10 s would kill an API while it hands its answers over.
  stop_grace_period: 30s
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:' + process.env.PORT + '/readyz').then((r) => process.exit(+!r.ok))"]
    interval: 10s
    start_period: 60s

x-api: &api
  <<: *millrace
  command: [api]
  environment:
    <<: *auth
    PORT: 8787
    DATABASE_URL: postgres://millrace:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/millrace
    OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
    OPENAI_API_KEY: ${OPENAI_API_KEY:-}
    MILLRACE_MODEL: ${MILLRACE_MODEL:-}
    MILLRACE_KNOWLEDGE_DIR: /knowledge
  volumes: ["${MILLRACE_KNOWLEDGE_DIR:-../docs}:/knowledge:ro"]
  depends_on:
    postgres: { condition: service_healthy }

services:
  api-1: *api
  api-2: *api

  relay:
    <<: *millrace
    command: [relay]
    environment:
      <<: *auth
      PORT: 8788
      MILLRACE_UPSTREAM_URL: http://api-1:8787,http://api-2:8787
    ports: ["127.0.0.1:8788:8788"]
    depends_on: [api-1, api-2]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: millrace
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that the image runs while it sets up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, millrace]
      interval: 2s
      start_period: 60s

volumes:
  postgres:
