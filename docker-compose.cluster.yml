# PostgreSQL, two nodes and a proxy. See docs/nodes.md.
name: cardduel

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

x-node: &node
  <<: *service
  image: cardduel
  env_file:
    - path: .env
      required: false
  environment:
    HOST: 0.0.0.0
    PORT: 8000
    PUBLIC_URL: ${PUBLIC_URL:-}
    # Nodes cannot share a certificate, so a proxy in front of them serves HTTPS.
    DOMAIN: ""
    DATABASE_URL: postgres://cardduel:${POSTGRES_PASSWORD:?set it in .env, in letters and digits}@postgres/cardduel
    # The nodes publish no port, so only this file's own network reaches them.
    TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    postgres:
      condition: service_healthy
  # One node at a time writes the backups here. It is also the single node's volume, for copy-to-postgres.
  volumes:
    - data:/app/data
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  postgres:
    <<: *service
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: cardduel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, cardduel]
      interval: 5s
      retries: 20

  node1:
    <<: *node
    build: .

  node2:
    <<: *node
    # It runs the image that node1 builds.
    pull_policy: never

  proxy:
    <<: *service
    image: docker.io/library/caddy:2
    depends_on: [node1, node2]
    ports:
      - ${HOST:-0.0.0.0}:${PORT:-8000}:8000
    volumes:
      - ./deploy/cluster.Caddyfile:/etc/caddy/Caddyfile:ro

volumes:
  data:
  postgres:
