{{- $alerts := .Files.Get "files/alerts.yml" }}
{{- if not (contains "groups:" $alerts) }}
{{- fail "the chart's folder files/ links to deploy/prometheus and deploy/grafana, and the links are broken: use it where it is, or copy it with helm package" }}
{{- end }}
{{- if include "roundhouse.operator" . }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- include "roundhouse.metadata" (list . "pods" .Values.monitoring.labels) | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "roundhouse.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - port: http
      interval: 10s
      relabelings: # The alerts go by these two.
        - {action: replace, targetLabel: job, replacement: roundhouse}
        - {action: replace, targetLabel: service, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "roundhouse.metadata" (list . "alerts" .Values.monitoring.labels) | nindent 2 }}
spec: {{- $alerts | nindent 2 }}
{{- else }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "roundhouse.metadata" (list . "alerts" .Values.monitoring.labels) | nindent 2 }}
data:
  roundhouse-alerts.yml: {{ toJson $alerts }}
{{- end }}
{{- if .Values.monitoring.dashboards.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "roundhouse.metadata" (list . "grafana" .Values.monitoring.dashboards.labels) | nindent 2 }}
data:
  {{- range $path, $_ := .Files.Glob "files/dashboards/*.json" }}
  roundhouse-{{ base $path }}: {{ $.Files.Get $path | fromJson | toJson | toJson }}
  {{- end }}
{{- end }}
