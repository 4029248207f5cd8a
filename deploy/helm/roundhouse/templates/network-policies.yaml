{{- with .Values.networkPolicy }}
{{- if .enabled }}
{{- /* A pod may do what any of its policies allows. A rule without peers allows everyone, so an empty list leaves its rule out. */}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "roundhouse.metadata" (list $ "all") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "roundhouse.selector" $ | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- with .monitoringFrom }}
  ingress:
    - from: {{ toJson . }}
      ports: [{protocol: TCP, port: 8080}]
  {{- end }}
  egress:
    - ports: [{protocol: UDP, port: 53}, {protocol: TCP, port: 53}]
    - ports: {{ include "roundhouse.ports" (list .redisPorts (append $.Values.journalRedis $.Values.redis.url | join " ")) }}
    {{- with .extraEgress }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "roundhouse.metadata" (list $ "proxy") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "roundhouse.roleSelector" (list $ "proxy") | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{protocol: TCP, port: 25565}]
  egress:
    - ports: [{protocol: TCP, port: 443}] # the session server
    - ports: [{protocol: TCP, port: 25565}]
      to:
        {{- range list "lobby" "gamesrv" }}
        - podSelector:
            matchLabels: {{- include "roundhouse.roleSelector" (list $ .) | nindent 14 }}
        {{- end }}
{{- range list "lobby" "gamesrv" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "roundhouse.metadata" (list $ .) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "roundhouse.roleSelector" (list $ .) | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{protocol: TCP, port: 25565}]
      from:
        - podSelector:
            matchLabels: {{- include "roundhouse.roleSelector" (list $ "proxy") | nindent 14 }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "roundhouse.metadata" (list $ "api") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "roundhouse.roleSelector" (list $ "api") | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{protocol: TCP, port: 8081}]
    {{- with .adminFrom }}
    - from: {{ toJson . }}
      ports: [{protocol: TCP, port: 8080}]
    {{- end }}
  egress:
    - ports: {{ include "roundhouse.ports" (list .postgresPorts $.Values.postgres.url) }}
    - ports: [{protocol: TCP, port: 443}] # webhooks
{{- end }}
{{- end }}
