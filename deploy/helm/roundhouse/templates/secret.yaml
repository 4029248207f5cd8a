{{- if not .Values.existingSecret }}
{{- /* A new forwarding secret would part the old pods from the new, so an upgrade takes what the cluster has. */}}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (include "roundhouse.secretName" .)).data | default dict }}
apiVersion: v1
kind: Secret
metadata: {{- include "roundhouse.metadata" (list . "secrets") | nindent 2 }}
data:
  {{- range list "forwarding-secret" "admin-token" }}
  {{ . }}: {{ get $kept . | default (randAlphaNum 32 | b64enc) | quote }}
  {{- end }}
{{- end }}
