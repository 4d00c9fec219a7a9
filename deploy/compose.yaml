# ChefDash behind Caddy, which gets the certificate for HTTPS. Run it in this folder of an unpacked
# Linux release archive. Your settings go in a file named .env beside this one.
name: chefdash

services:
  chefdash:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    restart: unless-stopped
    env_file: .env
    environment:
      CHEFDASH_PUBLIC_URL: https://${CHEFDASH_DOMAIN:?Put CHEFDASH_DOMAIN in .env}/
      # This service publishes no port, so the only private address that reaches it is Caddy's.
      CHEFDASH_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
      # With this, CHEFDASH_NOTICE can name a file in this folder, such as /deploy/notice.txt.
      - .:/deploy:ro
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # The server lets the rounds in its rooms end before it stops, which takes five minutes at most.
    stop_grace_period: 330s

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [chefdash]
    environment:
      CHEFDASH_DOMAIN: ${CHEFDASH_DOMAIN}
      CHEFDASH_UPSTREAM: chefdash:7420
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
