# A whole network on one host: docker compose up -d --wait
# It needs the Compose plugin, version 2 or later: docker-compose 1.29 refuses it.
# docs/operations.md lists the variables, which may be kept in .env.
name: roundhouse

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # rotates

x-role: &role
  <<: *service
  image: ${ROUNDHOUSE_IMAGE:-roundhouse:local}
  pull_policy: never # The secrets service has pulled or built it.
  read_only: true
  volumes:
    - ./config:/config:ro
    - forwarding-secret:/secrets/forwarding:ro
    - redis-password:/secrets/redis:ro
    - map-cache:/map-cache
  healthcheck:
    test: [CMD, roundhouse, health]
    interval: 5s
    timeout: 5s
    start_period: 30s

x-network: &network
  ROUNDHOUSE_CONFIG: /config/config.yml
  ROUNDHOUSE_HTTP: ":8080"
  ROUNDHOUSE_REDIS: ${ROUNDHOUSE_REDIS:-redis://redis:6379}
  ROUNDHOUSE_REDIS_PASSWORD_FILE: /secrets/redis/password
  ROUNDHOUSE_LOG_LEVEL: ${ROUNDHOUSE_LOG_LEVEL:-info}

x-forwarding: &forwarding
  ROUNDHOUSE_SECRET_FILE: /secrets/forwarding/secret

# Compose stops a service before those that it depends on. So the proxy waits
# for its players' matches, and the shards have an api to store the results.
services:
  secrets:
    <<: *service
    image: ${ROUNDHOUSE_IMAGE:-roundhouse:local}
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      args:
        GO_IMAGE: ${GO_IMAGE:-golang:1.26}
        GATE_IMAGE: ${GATE_IMAGE:-ghcr.io/minekube/gate:v0.71.1}
        BASE_IMAGE: ${BASE_IMAGE:-gcr.io/distroless/base-debian12:nonroot}
    command: [secrets, /secrets/forwarding/secret, /secrets/redis/password, /secrets/grafana/password]
    restart: "no"
    read_only: true
    network_mode: none
    healthcheck: {disable: true}
    volumes:
      - forwarding-secret:/secrets/forwarding
      - redis-password:/secrets/redis
      - grafana-password:/secrets/grafana

  proxy:
    <<: *role
    command: [proxy, --listen, ":25565", --gate, /bin/gate]
    environment:
      <<: [*network, *forwarding]
      ROUNDHOUSE_OFFLINE: ${ROUNDHOUSE_OFFLINE:-false}
    # IPv4 only: Docker would relay IPv6 players to this network from the bridge's
    # address, where they would share one quota. compose.ipv6.yaml admits them.
    ports: ["${GAME_PORT:-0.0.0.0:25565}:25565"]
    tmpfs: ["/tmp:uid=65532,gid=65532"] # for Gate's config
    stop_grace_period: ${MATCH_GRACE:-40m}
    depends_on: [lobby, gamesrv]

  lobby:
    <<: *role
    command: [lobby, --listen, ":25565"]
    environment:
      <<: [*network, *forwarding]
    scale: ${LOBBIES:-1}
    stop_grace_period: 1m
    depends_on: [api]

  gamesrv:
    <<: *role
    command: [gamesrv, --listen, ":25565"]
    environment:
      <<: [*network, *forwarding]
      ROUNDHOUSE_MAX_MATCHES: ${ROUNDHOUSE_MAX_MATCHES:-50}
      TMPDIR: /spool
    volumes:
      - ./config:/config:ro
      - forwarding-secret:/secrets/forwarding:ro
      - redis-password:/secrets/redis:ro
      - map-cache:/map-cache
      # For long journals, which a tmpfs would keep in memory. Shards can share
      # it, since each file is unlinked as soon as it is made.
      - spool:/spool
    scale: ${SHARDS:-2}
    stop_grace_period: ${MATCH_GRACE:-40m}
    depends_on: [lobby]

  api:
    <<: *role
    command: [api, --public-http, ":8081"]
    environment:
      <<: *network
      ROUNDHOUSE_DATA: /data
    volumes:
      - ./config:/config:ro
      - redis-password:/secrets/redis:ro
      - archive:/data
    tmpfs: ["/tmp:uid=65532,gid=65532"] # for SQLite
    ports:
      - 127.0.0.1:${WEB_PORT:-8080}:8080
      - 127.0.0.1:${PUBLIC_WEB_PORT:-8081}:8081
    stop_grace_period: 30s
    depends_on:
      redis: {condition: service_healthy}

  redis:
    <<: *service
    image: ${REDIS_IMAGE:-redis:7.4-alpine}
    user: "999:999"
    group_add: ["65532"] # reads the password
    # The config goes to standard input, to keep the password off the command line.
    command:
      - sh
      - -ec
      - |
        password=$$(cat /secrets/redis/password)
        exec redis-server - <<EOF
        bind 0.0.0.0
        port 6379
        requirepass $$password
        dir /data
        appendonly yes
        maxmemory-policy noeviction
        EOF
    volumes:
      - redis-password:/secrets/redis:ro
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /secrets/redis/password) redis-cli -p 6379 ping | grep -q PONG"]
      interval: 2s
      timeout: 5s
      start_period: 30s
    depends_on:
      secrets: {condition: service_completed_successfully}

  prometheus:
    <<: *service
    image: ${PROMETHEUS_IMAGE:-prom/prometheus:v3.5.0}
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=30d
      - --web.listen-address=:9090
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 10s
      start_period: 1m
    stop_grace_period: 1m

  grafana:
    <<: *service
    image: ${GRAFANA_IMAGE:-grafana/grafana:12.1.0}
    group_add: ["65532"] # reads the password
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /secrets/grafana/password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/network.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true" # The dashboards need no plugin.
      GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED: "true"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_SECURITY_DISABLE_GRAVATAR: "true"
    volumes:
      - ./grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana-password:/secrets/grafana:ro
      - grafana:/var/lib/grafana
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 10s
      start_period: 1m
    depends_on:
      secrets: {condition: service_completed_successfully}
      prometheus: {condition: service_started}

volumes:
  archive:
  map-cache:
  spool:
  redis:
  prometheus:
  grafana:
  forwarding-secret:
  redis-password:
  grafana-password:
