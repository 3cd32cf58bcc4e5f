# One machine. Put EMENDO_SECRET_KEY, POSTGRES_PASSWORD and EMENDO_URL in .env: see docs/deployment.md.
x-emendo: &emendo
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://emendo:${POSTGRES_PASSWORD:?}@postgres/emendo
    REDIS_URL: redis://redis
    EMENDO_SECRET_KEY: ${EMENDO_SECRET_KEY:?}
    EMENDO_URL: ${EMENDO_URL:-}
  volumes:
    - data:/data
    - cache:/cache
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *emendo
    command: start --only web --host 0.0.0.0
    ports: ["127.0.0.1:8000:8000"]
  scoring:
    <<: *emendo
    command: start --only scoring
  background:
    <<: *emendo
    command: start --only imports training
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: emendo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username emendo
      interval: 3s
      retries: 20
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  cache:
  data:
  postgres:
