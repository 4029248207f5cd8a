# docs/kubernetes.md explains the chart.

image:
  # Build it from deploy/Dockerfile, and push it where the cluster can pull it.
  repository: roundhouse
  tag: local
  pullPolicy: IfNotPresent
  pullSecrets: []

# Each of the two needs its url, without a password, or else a Secret that holds
# the whole URL. The Secrets are yours, and in the release's namespace.
redis:
  url: "" # redis://host:6379
  passwordSecret: {name: "", key: password}
  urlSecret: {name: "", key: url}
postgres:
  url: "" # postgres://user@host:5432/database?sslmode=require
  passwordSecret: {name: "", key: password}
  urlSecret: {name: "", key: url}

# URLs of further Redis servers, for the matches' journals. They take redis.passwordSecret too.
journalRedis: []

# A Secret of yours with the keys forwarding-secret and admin-token. Without one, the
# chart makes both once, and keeps them. Tools that use `helm template` need one.
existingSecret: ""

# config.yml, as text, since Helm would sort a map's keys, and their order counts:
# --set-file config=config.yml
config: ""
# Text files beside it, by path, such as languages/es.yml.
files: {}
# Whether a change to either replaces every pod. If not, run `ctl reload` a minute later.
restartOnConfigChange: true

logLevel: info
logFormat: json

# Every role also takes extraEnv, extraVolumes, extraVolumeMounts, podAnnotations,
# nodeSelector, tolerations, affinity and priorityClassName.
proxy:
  replicas: 2
  # Stock Gate in place of the built-in proxy, which alone can hand its players over.
  gate: false
  # Anyone can then claim any name.
  offline: false
  # Keep it above proxy.drain-timeout, for which a proxy may wait for its players' matches.
  terminationGracePeriodSeconds: 2400
  resources:
    requests: {cpu: 250m, memory: 128Mi}
  service:
    type: LoadBalancer
    port: 25565
    # Local keeps players' own addresses, which limits and bans go by.
    externalTrafficPolicy: Local
    annotations: {}

lobby:
  replicas: 2
  terminationGracePeriodSeconds: 60
  resources:
    requests: {cpu: 100m, memory: 128Mi}

gamesrv:
  # With an autoscaler, the least.
  replicas: 2
  maxMatches: 50
  # A shard that is evicted migrates its matches. One that cannot is killed after this long.
  terminationGracePeriodSeconds: 30
  resources:
    requests: {cpu: 500m, memory: 256Mi}
  autoscaling:
    # Follows roundhouse_desired_shards. hpa needs an adapter that serves it as an
    # external metric, and keda needs KEDA. Or none.
    mode: hpa
    # The metric itself stops at scaling.max-shards in the config.
    maxReplicas: 10
    scaleDownAfterSeconds: 300
    # For keda: http://prometheus.monitoring:9090
    prometheusURL: ""

api:
  replicas: 2
  terminationGracePeriodSeconds: 30
  resources:
    requests: {cpu: 100m, memory: 128Mi}
  # For the public page and routes. The admin routes are never on it.
  ingress:
    host: ""
    className: ""
    tlsSecret: ""
    annotations: {}

# At most one pod of each role is evicted at a time.
disruptionBudgets: true

networkPolicy:
  enabled: true
  # Who may reach each pod's private port, for its metrics.
  monitoringFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  # Who else may reach the api's, which has the admin routes and the console.
  adminFrom: []
  # Ports of Redis and PostgreSQL, beside those in their URLs.
  redisPorts: [6379, 26379]
  postgresPorts: [5432]
  # Further egress rules for every pod: other servers, or webhooks that are not on port 443.
  extraEgress: []

monitoring:
  # A PodMonitor and a PrometheusRule: true, false, or auto for where the cluster has
  # those kinds. Without them, pods have prometheus.io annotations, and a ConfigMap has the alerts.
  operator: auto
  # What your Prometheus selects them by, such as release: kube-prometheus-stack.
  labels: {}
  dashboards:
    enabled: true
    # What Grafana's sidecar looks for.
    labels: {grafana_dashboard: "1"}
