{{- /* Each shard is to account for 1 of the metric, so their number is the metric. */ -}}
{{- $least := int .Values.gamesrv.replicas }}
{{- with .Values.gamesrv.autoscaling }}
{{- if and (ne .mode "none") (or (lt $least 1) (gt $least (int .maxReplicas))) }}
{{- fail (printf "gamesrv.replicas is %d: with an autoscaler it must be from 1 to gamesrv.autoscaling.maxReplicas, which is %d" $least (int .maxReplicas)) }}
{{- end }}
{{- $target := dict "apiVersion" "apps/v1" "kind" "Deployment" "name" (print (include "roundhouse.name" $) "-gamesrv") }}
{{- /* One shard leaves at a time, so that its matches find room. */}}
{{- $oneAtATime := list (dict "type" "Pods" "value" 1 "periodSeconds" 60) }}
{{- $behavior := dict "scaleDown" (dict "stabilizationWindowSeconds" (int .scaleDownAfterSeconds) "policies" $oneAtATime) }}
{{- if eq .mode "hpa" }}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "roundhouse.metadata" (list $ "gamesrv") | nindent 2 }}
spec:
  scaleTargetRef: {{- toYaml $target | nindent 4 }}
  minReplicas: {{ $least }}
  maxReplicas: {{ int .maxReplicas }}
  behavior: {{- toYaml $behavior | nindent 4 }}
  metrics:
    - type: External
      external:
        metric: {name: roundhouse_desired_shards}
        target: {type: AverageValue, averageValue: "1"}
{{- else if eq .mode "keda" }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "roundhouse.metadata" (list $ "gamesrv") | nindent 2 }}
spec:
  scaleTargetRef: {{- toYaml $target | nindent 4 }}
  minReplicaCount: {{ $least }}
  maxReplicaCount: {{ int .maxReplicas }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior: {{- toYaml $behavior | nindent 8 }}
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        serverAddress: {{ required "gamesrv.autoscaling.prometheusURL is not set: the mode keda asks that Prometheus" .prometheusURL | quote }}
        query: max(roundhouse_desired_shards{namespace="{{ $.Release.Namespace }}"})
        threshold: "1"
        ignoreNullValues: "false" # With no sample, the shards stay as they are.
{{- end }}
{{- end }}
