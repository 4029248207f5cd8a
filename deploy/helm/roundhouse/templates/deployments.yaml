{{- range $role := list "proxy" "lobby" "gamesrv" "api" }}
{{- $own := index $.Values $role }}
{{- $selector := include "roundhouse.roleSelector" (list $ $role) }}
{{- $annotations := dict }}
{{- if $.Values.restartOnConfigChange }}
{{- $_ := set $annotations "checksum/config" (list $.Values.config $.Values.files | toJson | sha256sum) }}
{{- end }}
{{- if not (include "roundhouse.operator" $) }}
{{- $_ := merge $annotations (dict "prometheus.io/scrape" "true" "prometheus.io/port" "8080") }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "roundhouse.metadata" (list $ $role (dict "app.kubernetes.io/component" $role)) | nindent 2 }}
spec:
  {{- if or (ne $role "gamesrv") (eq $own.autoscaling.mode "none") }}
  replicas: {{ int $own.replicas }}
  {{- end }}
  strategy:
    # A pod stops only once another is ready to take its players and matches.
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels: {{- $selector | nindent 6 }}
  template:
    metadata:
      labels: {{- $selector | nindent 8 }}
      annotations: {{- merge (deepCopy ($own.podAnnotations | default dict)) $annotations | toYaml | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # Their variables could start with ROUNDHOUSE_.
      terminationGracePeriodSeconds: {{ int $own.terminationGracePeriodSeconds }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- $selector | nindent 14 }}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- with pick $own "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
      containers:
        - {{ include "roundhouse.container" (list $ $role) | indent 10 | trim }}
      volumes: {{- include "roundhouse.volumes" (list $ $role) | nindent 8 }}
{{- if $.Values.disruptionBudgets }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "roundhouse.metadata" (list $ $role) | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- $selector | nindent 6 }}
{{- end }}
{{- end }}
