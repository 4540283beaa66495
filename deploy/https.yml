# A public HTTPS front: docker compose -f docker-compose.yml -f deploy/https.yml up
x-public: &public
  SMARTCROWD_PUBLIC_URL: https://${SMARTCROWD_DOMAIN:?set it in .env to the site's name}

services:
  gateway:
    environment:
      <<: *public
      SMARTCROWD_PROXIES: "1"

  scheduler:
    environment: *public

  caddy:
    image: caddy:2-alpine
    restart: unless-stopped
    environment:
      SMARTCROWD_DOMAIN: ${SMARTCROWD_DOMAIN}
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    logging:
      driver: local
    depends_on: [gateway]

volumes:
  certificates:
