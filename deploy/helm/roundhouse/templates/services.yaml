{{- /* Lobbies and shards need none: proxies find each pod's address in Redis. */ -}}
{{- with .Values.proxy.service }}
apiVersion: v1
kind: Service
metadata:
  {{- include "roundhouse.metadata" (list $ "proxy") | nindent 2 }}
  annotations: {{- toYaml .annotations | nindent 4 }}
spec:
  type: {{ .type }}
  {{- if ne .type "ClusterIP" }}
  externalTrafficPolicy: {{ .externalTrafficPolicy }}
  {{- end }}
  selector: {{- include "roundhouse.roleSelector" (list $ "proxy") | nindent 4 }}
  ports:
    - {name: minecraft, port: {{ int .port }}, targetPort: minecraft}
{{- end }}
---
apiVersion: v1
kind: Service
metadata: {{- include "roundhouse.metadata" (list . "api") | nindent 2 }}
spec:
  selector: {{- include "roundhouse.roleSelector" (list . "api") | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: v1
kind: Service
metadata: {{- include "roundhouse.metadata" (list . "web") | nindent 2 }}
spec:
  selector: {{- include "roundhouse.roleSelector" (list . "api") | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: public}
{{- with .Values.api.ingress }}
{{- if .host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "roundhouse.metadata" (list $ "web") | nindent 2 }}
  annotations: {{- toYaml .annotations | nindent 4 }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - {hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }}}
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ include "roundhouse.name" $ }}-web, port: {name: http}}
{{- end }}
{{- end }}
