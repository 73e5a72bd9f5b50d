# One node on SQLite. See docs/hosting.md.
name: cardduel

services:
  cardduel:
    build: .
    image: cardduel
    restart: unless-stopped
    env_file:
      - path: .env
        required: false
    environment:
      # In .env, HOST says where the port is published. Inside, it must be every address.
      HOST: 0.0.0.0
      PORT: ${PORT:-8000}
    ports:
      - ${HOST:-0.0.0.0}:${PORT:-8000}:${PORT:-8000}
    volumes:
      - data:/app/data
    read_only: true
    # SQLite sorts in temporary files during an audit.
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "5" }

volumes:
  data:
