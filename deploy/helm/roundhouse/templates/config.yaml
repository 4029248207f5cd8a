apiVersion: v1
kind: ConfigMap
metadata: {{- include "roundhouse.metadata" (list . "config") | nindent 2 }}
data:
  config.yml: {{ toJson .Values.config }}
  {{- range $path, $text := .Values.files }}
  {{ include "roundhouse.fileKey" $path | quote }}: {{ toJson $text }}
  {{- end }}
