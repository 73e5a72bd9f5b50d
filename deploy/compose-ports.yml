# docker-compose.yml takes one of these two. A site behind a proxy must leave 80 and 443 to it.
services:
  http:
    environment:
      PORT: ${PORT:-8000}
    ports:
      - ${HOST:-0.0.0.0}:${PORT:-8000}:${PORT:-8000}

  https:
    environment:
      DOMAIN: ${DOMAIN:-}
      # Inside, the ports are high ones, which a user other than root may listen on.
      PORT: 8000
      HTTPS_PORT: 8443
    ports:
      - ${HOST:-0.0.0.0}:${PORT:-80}:8000
      - ${HOST:-0.0.0.0}:${HTTPS_PORT:-443}:8443
