{{/* The container of a role. Takes a list of the root and the role. */}}
{{- define "roundhouse.container" -}}
{{- $ := first . }}{{ $role := last . }}{{ $own := index $.Values $role -}}
name: {{ $role }}
image: "{{ $.Values.image.repository }}:{{ kindIs "float64" $.Values.image.tag | ternary (int64 $.Values.image.tag) $.Values.image.tag }}"
imagePullPolicy: {{ $.Values.image.pullPolicy }}
workingDir: /config
args:
  - {{ $role }}
  {{- if eq $role "api" }}
  - --public-http=:8081
  {{- else }}
  - --listen=:25565
  {{- end }}
  {{- if has $role (list "lobby" "gamesrv") }}
  - --advertise=$(POD_IP)
  {{- end }}
  {{- with $own.maxMatches }}
  - --max-matches={{ int . }}
  {{- end }}
  {{- if $own.gate }}
  - --gate=/bin/gate
  {{- end }}
  {{- if $own.offline }}
  - --offline
  {{- end }}
env:
  - name: POD_IP
    valueFrom:
      fieldRef: {fieldPath: status.podIP}
  - {name: TMPDIR, value: /tmp}
  - {name: ROUNDHOUSE_CONFIG, value: /config/config.yml}
  - {name: ROUNDHOUSE_HTTP, value: ":8080"}
  - {name: ROUNDHOUSE_LOG_LEVEL, value: {{ $.Values.logLevel }}}
  - {name: ROUNDHOUSE_LOG_FORMAT, value: {{ $.Values.logFormat }}}
  {{- include "roundhouse.serverEnv" (list $.Values.redis "redis" "ROUNDHOUSE_REDIS") | nindent 2 }}
  {{- with $.Values.journalRedis }}
  {{- range . }}
  {{- if include "roundhouse.hasPassword" . }}{{ fail "a URL in journalRedis holds a password, which anyone who can list pods would read: use redis.passwordSecret" }}{{ end }}
  {{- end }}
  - {name: ROUNDHOUSE_JOURNAL_REDIS, value: {{ join "," . | quote }}}
  {{- end }}
  {{- if eq $role "api" }}
  {{- include "roundhouse.serverEnv" (list $.Values.postgres "postgres" "ROUNDHOUSE_ARCHIVE") | nindent 2 }}
  - {name: ROUNDHOUSE_DATA, value: /tmp}
  - {name: ROUNDHOUSE_ADMIN_TOKEN_FILE, value: /secrets/admin-token}
  {{- else }}
  - {name: ROUNDHOUSE_SECRET_FILE, value: /secrets/forwarding-secret}
  {{- end }}
  {{- with $own.extraEnv }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
ports:
  - {name: http, containerPort: 8080}
  {{- if eq $role "api" }}
  - {name: public, containerPort: 8081}
  {{- else }}
  - {name: minecraft, containerPort: 25565}
  {{- end }}
startupProbe:
  httpGet: {path: /healthz, port: http}
  periodSeconds: 1
  failureThreshold: 120
livenessProbe:
  httpGet: {path: /healthz, port: http}
  periodSeconds: 10
  timeoutSeconds: 5
readinessProbe:
  httpGet: {path: /readyz, port: http}
  periodSeconds: 2
  timeoutSeconds: 2
{{- if has $role (list "proxy" "api") }}
lifecycle:
  preStop:
    sleep: {seconds: 5} # until its Service sends it nobody new
{{- end }}
resources: {{- toYaml $own.resources | nindent 2 }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
volumeMounts:
  - {name: config, mountPath: /config, readOnly: true}
  - {name: map-cache, mountPath: /config/map-cache}
  - {name: secrets, mountPath: /secrets, readOnly: true}
  - {name: tmp, mountPath: /tmp}
  {{- with $own.extraVolumeMounts }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* Its volumes. Each role gets only the secrets that it uses. */}}
{{- define "roundhouse.volumes" -}}
{{- $ := first . }}{{ $role := last . }}{{ $secret := include "roundhouse.secretName" $ -}}
- name: config
  configMap:
    name: {{ include "roundhouse.name" $ }}-config
    items:
      - {key: config.yml, path: config.yml}
      {{- range $path, $_ := $.Values.files }}
      - {key: {{ include "roundhouse.fileKey" $path | quote }}, path: {{ quote $path }}}
      {{- end }}
- name: secrets
  projected:
    defaultMode: 288 # 0440
    sources:
      {{- with $.Values.redis.passwordSecret }}
      {{- include "roundhouse.secretFile" (list .name .key "redis-password") | nindent 6 }}
      {{- end }}
      {{- if eq $role "api" }}
      {{- with $.Values.postgres.passwordSecret }}
      {{- include "roundhouse.secretFile" (list .name .key "postgres-password") | nindent 6 }}
      {{- end }}
      {{- include "roundhouse.secretFile" (list $secret "admin-token" "admin-token") | nindent 6 }}
      {{- else }}
      {{- include "roundhouse.secretFile" (list $secret "forwarding-secret" "forwarding-secret") | nindent 6 }}
      {{- end }}
- {name: map-cache, emptyDir: {}}
- {name: tmp, emptyDir: {}}
{{- with (index $.Values $role).extraVolumes }}
{{ toYaml . }}
{{- end }}
{{- end }}
