{{/* What each name starts with. It leaves room for the longest ending. */}}
{{- define "roundhouse.name" -}}
{{- ternary .Release.Name (print .Release.Name "-roundhouse") (contains "roundhouse" .Release.Name) | trunc 53 | trimSuffix "-" }}
{{- end }}

{{- define "roundhouse.selector" -}}
app.kubernetes.io/name: roundhouse
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* Takes a list of the root and a role. */}}
{{- define "roundhouse.roleSelector" -}}
{{ include "roundhouse.selector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{/* An object's metadata. Takes a list of the root, the end of its name, and any further labels. */}}
{{- define "roundhouse.metadata" -}}
{{- $ := first . -}}
name: {{ include "roundhouse.name" $ }}-{{ index . 1 }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "roundhouse.selector" $ | nindent 2 }}
  app.kubernetes.io/managed-by: {{ $.Release.Service }}
  helm.sh/chart: {{ $.Chart.Name }}-{{ $.Chart.Version }}
  {{- range slice . 2 }}
  {{- range $name, $value := . }}
  {{ $name }}: {{ $value | quote }}
  {{- end }}
  {{- end }}
{{- end }}

{{- define "roundhouse.secretName" -}}
{{- .Values.existingSecret | default (print (include "roundhouse.name" .) "-secrets") }}
{{- end }}

{{/* "true" if Prometheus's operator is to be used. */}}
{{- define "roundhouse.operator" -}}
{{- $wanted := toString .Values.monitoring.operator }}
{{- if or (eq $wanted "true") (and (eq $wanted "auto") (.Capabilities.APIVersions.Has "monitoring.coreos.com/v1/PodMonitor")) }}true{{ end }}
{{- end }}

{{/* A ConfigMap's key for a path, which cannot have a slash. */}}
{{- define "roundhouse.fileKey" -}}
{{- replace "/" ".." . }}
{{- end }}

{{- define "roundhouse.hasPassword" -}}
{{- if regexMatch "://[^/]*:.+@|[?&]password=" . }}true{{ end }}
{{- end }}

{{/* The variables that name Redis or PostgreSQL. Takes a list of its values, their name, and the URL's variable. */}}
{{- define "roundhouse.serverEnv" -}}
{{- $server := first . }}{{ $name := index . 1 }}{{ $variable := last . -}}
- name: {{ $variable }}
{{- if and $server.url $server.urlSecret.name }}
  {{- fail (printf "both %s.url and %[1]s.urlSecret.name are set: keep one" $name) }}
{{- else if $server.urlSecret.name }}
  valueFrom:
    secretKeyRef: {{ toJson $server.urlSecret }}
{{- else if not $server.url }}
  {{- fail (printf "%s.url is not set: name your server, as in %[1]s://host, or a Secret that holds its URL in %[1]s.urlSecret.name" $name) }}
{{- else if not (regexMatch (printf "^%s(s|ql)?://" $name) $server.url) }}
  {{- fail (printf "%s.url must start with %[1]s://" $name) }}
{{- else if include "roundhouse.hasPassword" $server.url }}
  {{- fail (printf "%s.url holds a password, which anyone who can list pods would read: use %[1]s.passwordSecret or %[1]s.urlSecret" $name) }}
{{- else }}
  value: {{ quote $server.url }}
{{- end }}
{{- if $server.passwordSecret.name }}
- {name: {{ $variable }}_PASSWORD_FILE, value: /secrets/{{ $name }}-password}
{{- end }}
{{- end }}

{{/* A source of a projected volume. Takes a list of a Secret's name, its key, and the file's name. */}}
{{- define "roundhouse.secretFile" -}}
{{- if first . -}}
- secret:
    name: {{ first . | quote }}
    items: [{key: {{ index . 1 | quote }}, path: {{ last . }}}]
{{- end }}
{{- end }}

{{/* A policy's TCP ports. Takes a list of some ports and a URL, whose own are added. */}}
{{- define "roundhouse.ports" -}}
{{- $ports := list }}
{{- range concat (first .) (regexFindAll ":[0-9]+\\b" (regexReplaceAll "\\[[^]]*\\]" (last .) "") -1) }}
{{- $ports = append $ports (dict "protocol" "TCP" "port" (toString . | trimPrefix ":" | int)) }}
{{- end }}
{{- if not $ports }}{{ fail "networkPolicy.redisPorts and postgresPorts need a port each, unless the URL has it" }}{{ end }}
{{- uniq $ports | toJson }}
{{- end }}
