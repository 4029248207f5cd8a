# docs/monitoring.md says what to do about each. alerts_test.yml tests them.
groups:
  - name: roundhouse
    rules:
      - alert: RoundhouseRoleDown
        expr: >
          max by (role) (roundhouse_ready) == 0
          or absent(roundhouse_ready{role="proxy"})
          or absent(roundhouse_ready{role="lobby"})
          or absent(roundhouse_ready{role="gamesrv"})
          or absent(roundhouse_ready{role="api"})
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "No {{ $labels.role }} is ready."}

      - record: service:targets:count
        expr: count by (job, service) (up{job="roundhouse"})

      # A container that has stopped leaves Docker's DNS, so its `up` ends and is
      # not 0. One that was scaled away does the same, but lets no lease expire.
      # The value is how many targets the service had before.
      - record: instance:targets_before_crash:max
        expr: >
          max_over_time(service:targets:count[2m])
          + on (job, service) group_right ()
          0 * (max_over_time(up{job="roundhouse"}[2m]) unless up)
          and on () sum(increase(roundhouse_leases_expired_total[2m])) > 0

      - alert: RoundhouseTargetDown
        # It is silent; or it comes and goes, and never answers; or it has
        # crashed, and nothing has taken its place.
        expr: >
          up{job="roundhouse"} == 0
          or max_over_time(up{job="roundhouse"}[5m]) == 0
          or (
            max_over_time(instance:targets_before_crash:max[1h])
            unless up
            unless max_over_time(instance:targets_before_crash:max[1h])
              <= on (job, service) group_left () service:targets:count
          )
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} does not answer Prometheus."}

      - alert: RoundhouseArchiveStuck
        # Failures count too, since a full disk shows there before a result waits.
        expr: >
          max(roundhouse_results_lag_seconds) > 60
          or sum(increase(roundhouse_archive_failures_total[1m])) > 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: Results are not reaching the archive. Check the api's disk and log.}

      - alert: RoundhouseResultsRejected
        expr: sum(increase(roundhouse_results_rejected_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: The api has set aside a result that it could not read.}

      - alert: RoundhouseWebhookBehind
        expr: max by (webhook) (roundhouse_webhook_lag_seconds) > 300
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "The webhook {{ $labels.webhook }} is not taking its events. Run roundhouse ctl webhooks."}

      - alert: RoundhouseEventsDropped
        expr: >
          sum(increase(roundhouse_webhook_events_total{outcome="dropped"}[15m])) > 0
          or sum(increase(roundhouse_events_dropped_total[15m])) > 0
          or sum(increase(roundhouse_chat_events_dropped_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: Events were dropped before they were delivered.}

      - alert: RoundhouseRedisFailing
        expr: >
          sum by (instance) (rate(roundhouse_redis_errors_total[2m]))
          / sum by (instance) (rate(roundhouse_redis_call_seconds_count[2m])) > 0.1
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "Calls from {{ $labels.instance }} to Redis are failing."}

      - alert: RoundhouseRedisFull
        # Draining a few results can free it for a moment, so it looks back.
        expr: max(max_over_time(roundhouse_redis_full[1m])) == 1
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "Redis is at its maxmemory, and refuses writes."}

      - alert: RoundhouseRedisSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(roundhouse_redis_call_seconds_bucket[5m]))) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: One call to Redis in a hundred takes over 100 ms.}

      - alert: RoundhouseServerUnreachable
        expr: min by (server, address) (roundhouse_proxy_server_unreachable) == 1
        for: 30s
        labels: {severity: critical}
        annotations: {summary: "No proxy can reach {{ $labels.server }} at {{ $labels.address }}."}

      - alert: RoundhouseProxyLinkDown
        expr: >
          max by (instance, server, address) (roundhouse_proxy_server_unreachable) == 1
          and on (server) min by (server) (roundhouse_proxy_server_unreachable) == 0
        for: 30s
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.instance }} cannot reach {{ $labels.server }} at {{ $labels.address }}, which other proxies can."}

      - alert: RoundhouseLeaseExpired
        expr: sum(increase(roundhouse_leases_expired_total[10m])) > 0
        labels: {severity: warning}
        annotations: {summary: "A process died, hung or lost Redis without leaving the network."}

      - alert: RoundhouseShardsFull
        # A draining shard offers no slots, and its matches take none.
        expr: >
          sum(roundhouse_matches and on (instance, shard) roundhouse_ready{role="gamesrv"} == 1)
          / sum(roundhouse_shard_capacity and on (instance, shard) roundhouse_ready{role="gamesrv"} == 1) > 0.9
        for: 5m
        labels: {severity: warning}
        annotations: {summary: Over 90% of the slots for matches are taken. Add shards.}

      - alert: RoundhouseTicksSkipped
        expr: >
          sum by (instance) (rate(roundhouse_match_ticks_skipped_total[5m]))
          / sum by (instance) (rate(roundhouse_match_tick_seconds_count[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Matches on {{ $labels.instance }} run slow."}

      - alert: RoundhouseMatchesAborted
        expr: >
          sum by (game) (increase(roundhouse_matches_ended_total{outcome="aborted"}[15m])) > 3
          and sum by (game) (increase(roundhouse_matches_ended_total{outcome="aborted"}[15m]))
          / sum by (game) (increase(roundhouse_matches_ended_total[15m])) > 0.2
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Over a fifth of the matches of {{ $labels.game }} are aborted."}

      - alert: RoundhouseGameFailed
        expr: sum by (game, fault) (increase(roundhouse_match_faults_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "A match of {{ $labels.game }} was ended by a {{ $labels.fault }}."}

      - alert: RoundhouseGameStillHung
        expr: sum by (instance) (roundhouse_hung_games) > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "A hung game keeps a core of {{ $labels.instance }} busy until that is restarted."}

      - alert: RoundhouseMovesFailing
        expr: >
          sum(increase(roundhouse_move_failures_total[5m]))
          + sum(increase(roundhouse_seats_expired_total[5m]))
          > 3 + 0.1 * sum(increase(roundhouse_move_seconds_count[5m]))
        for: 5m
        labels: {severity: warning}
        annotations: {summary: Players are not reaching the servers that they are sent to.}

      - alert: RoundhouseGateRestarted
        expr: sum by (instance) (increase(roundhouse_proxy_gate_restarts_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "Gate exited on {{ $labels.instance }}, which dropped its players."}
