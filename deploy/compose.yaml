# Two APIs on one PostgreSQL, behind a relay. Settings come from .env beside this file; see docs/deployment.md.
name: millrace

# Both programs get all of .env. What is named under "environment" replaces it, and may also come from the shell.
x-environment: &environment
  HOST: 0.0.0.0
  MILLRACE_AUTH_ISSUER: ${MILLRACE_AUTH_ISSUER:-}
  MILLRACE_AUTH_AUDIENCE: ${MILLRACE_AUTH_AUDIENCE:-${MILLRACE_AUTH_ISSUER:+millrace}}
  MILLRACE_AUTH_JWKS_URL: ${MILLRACE_AUTH_JWKS_URL:-}
  MILLRACE_AUTH_SECRET: ${MILLRACE_AUTH_SECRET:-}
  MILLRACE_CONFIG: ${MILLRACE_CONFIG:+/etc/millrace/config}
  NODE_EXTRA_CA_CERTS: ${NODE_EXTRA_CA_CERTS:+/etc/millrace/ca.pem}
  POSTGRES_PASSWORD: ""

# A setting that names a file on the host has it mounted. One that is not set mounts /dev/null, which nothing reads.
x-files:
  - &config
    <<: &file { type: bind, read_only: true, bind: { create_host_path: false } }
    source: ${MILLRACE_CONFIG:-/dev/null}
    target: /etc/millrace/config
  - &authority { <<: *file, source: "${NODE_EXTRA_CA_CERTS:-/dev/null}", target: /etc/millrace/ca.pem }

x-millrace: &millrace
  build: { context: .., dockerfile: deploy/Dockerfile }
  env_file: [{ path: .env, required: false }]
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Docker's own 10 s would kill an API while it hands its answers over.
  stop_grace_period: 30s
  healthcheck:
    test:
      - CMD
      - node
      - -e
      # The probe stays on loopback, which no certificate names.
      - |
        const scheme = process.env.MILLRACE_TLS_CERT_FILE ? 'https' : 'http'
        const probe = { host: '127.0.0.1', port: process.env.PORT, path: '/readyz', rejectUnauthorized: false }
        require(scheme).get(probe, (reply) => process.exit(reply.statusCode === 200 ? 0 : 1))
    interval: 10s
    start_period: 60s

x-api: &api
  <<: *millrace
  command: [api]
  environment:
    <<: *environment
    PORT: 8787
    DATABASE_URL: postgres://millrace:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/millrace
    OPENAI_BASE_URL: ${OPENAI_BASE_URL:-}
    OPENAI_API_KEY: ${OPENAI_API_KEY:-}
    MILLRACE_MODEL: ${MILLRACE_MODEL:-}
    MILLRACE_KNOWLEDGE_DIR: /knowledge
    MILLRACE_TLS_CERT_FILE: ""
  volumes:
    - *config
    - *authority
    - { <<: *file, source: "${MILLRACE_KNOWLEDGE_DIR:-../docs}", target: /knowledge }
  depends_on:
    postgres: { condition: service_healthy }

services:
  api-1: *api
  api-2: *api

  relay:
    <<: *millrace
    command: [relay]
    environment:
      <<: *environment
      PORT: 8788
      MILLRACE_UPSTREAM_URL: http://api-1:8787,http://api-2:8787
      no_proxy: api-1,api-2,${no_proxy:-${NO_PROXY:-}}
      OPENAI_API_KEY: ""
      MILLRACE_SECRET_KEY: ""
      MILLRACE_TLS_CERT_FILE: ${MILLRACE_TLS_CERT_FILE:+/etc/millrace/cert.pem}
      MILLRACE_TLS_KEY_FILE: ${MILLRACE_TLS_KEY_FILE:+/etc/millrace/key.pem}
      MILLRACE_SITE_KEY_FILE: ${MILLRACE_SITE_KEY_FILE:+/etc/millrace/site-key.pem}
    volumes:
      - *config
      - *authority
      - { <<: *file, source: "${MILLRACE_TLS_CERT_FILE:-/dev/null}", target: /etc/millrace/cert.pem }
      - { <<: *file, source: "${MILLRACE_TLS_KEY_FILE:-/dev/null}", target: /etc/millrace/key.pem }
      - { <<: *file, source: "${MILLRACE_SITE_KEY_FILE:-/dev/null}", target: /etc/millrace/site-key.pem }
    ports: ["${HOST:-127.0.0.1}:${PORT:-8788}:8788"]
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
