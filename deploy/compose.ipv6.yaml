# Admits players over IPv6, each at their own address. It needs Docker Engine 27
# or later, which picks a subnet and translates IPv6 addresses as it does IPv4.
# To use it, put this in .env: COMPOSE_FILE=compose.yaml:compose.ipv6.yaml
services:
  proxy:
    ports: ["${GAME_PORT_IPV6:-[::]:25565}:25565"]

networks:
  default:
    enable_ipv6: true
