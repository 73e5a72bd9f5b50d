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
    # This publishes port 8000, or 80 and 443 if DOMAIN is set.
    extends:
      file: deploy/compose-ports.yml
      service: http${DOMAIN:+s}
    environment:
      # In .env, HOST says where the ports are published. Inside, it must be every address.
      HOST: 0.0.0.0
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
