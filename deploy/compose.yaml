# Settings go in a file named .env, beside this one. See docs/hosting.md.
name: scorekeeper

services:
  scorekeeper:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      SCOREKEEPER_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in deploy/.env}
      SCOREKEEPER_INVITE: ${INVITE:-}
      # No port is published, so only Caddy can reach it.
      SCOREKEEPER_TRUST_PROXY: "*"
    volumes:
      - scores:/data
    cap_drop: [ALL]
    security_opt: [no-new-privileges]

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  scores:
  certificates:
