# High Ground on PostgreSQL and Redis, behind HTTPS. Put DOMAIN and POSTGRES_PASSWORD in .env beside this file,
# and for mail EMAIL_URL and HIGHGROUND_MAIL_FROM.
name: highground

x-app: &app
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  volumes: ["data:/data"]
  environment:
    HIGHGROUND_URL: https://${DOMAIN:?set DOMAIN in .env}
    HIGHGROUND_PROXY: "*" # only the proxy can reach the site's port
    DATABASE_URL: postgres://highground:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/highground
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    HIGHGROUND_MAIL_FROM: ${HIGHGROUND_MAIL_FROM:-}

services:
  site:
    <<: *app
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  turns:
    <<: *app
    command: celery -A config.celery worker --concurrency 2 --queues turns
    depends_on:
      site: { condition: service_healthy }

  worker:
    <<: *app
    command: celery -A config.celery worker --concurrency 2
    depends_on:
      site: { condition: service_healthy } # the site migrates the database

  beat:
    <<: *app
    command: celery -A config.celery beat
    depends_on:
      site: { condition: service_healthy }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: highground
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "highground"]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save "" # it holds nothing that the database cannot replace

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to site:8000
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]

volumes:
  certificates:
  data:
  postgres:
