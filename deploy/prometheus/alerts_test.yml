# promtool test rules alerts_test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: a role is down when none of it is ready, or none is left
    interval: 1m
    input_series:
      - {series: 'roundhouse_ready{role="proxy",instance="p"}', values: 1x10}
      - {series: 'roundhouse_ready{role="gamesrv",instance="draining"}', values: 0x10}
      - {series: 'roundhouse_ready{role="gamesrv",instance="s"}', values: 1x10}
      - {series: 'roundhouse_ready{role="lobby",instance="l"}', values: 1x4 stale}
      - {series: 'roundhouse_ready{role="api",instance="a"}', values: 1x4 0x5}
    alert_rule_test:
      - {eval_time: 4m, alertname: RoundhouseRoleDown}
      - eval_time: 7m
        alertname: RoundhouseRoleDown
        exp_alerts:
          - {exp_labels: {severity: critical, role: lobby}, exp_annotations: {summary: No lobby is ready.}}
          - {exp_labels: {severity: critical, role: api}, exp_annotations: {summary: No api is ready.}}

  - name: a restart is not an outage
    interval: 1m
    input_series:
      - {series: 'up{job="roundhouse",instance="s"}', values: 1 0 1 0x5}
    alert_rule_test:
      - {eval_time: 2m, alertname: RoundhouseTargetDown}
      - eval_time: 6m
        alertname: RoundhouseTargetDown
        exp_alerts:
          - exp_labels: {severity: warning, job: roundhouse, instance: s}
            exp_annotations: {summary: s does not answer Prometheus.}

  - name: a container that crashed and left the DNS is down, until another takes its place
    interval: 1m
    input_series:
      - {series: 'up{job="roundhouse",service="gamesrv",instance="well"}', values: 1x40}
      - {series: 'up{job="roundhouse",service="gamesrv",instance="dead"}', values: 1x4 stale}
      - {series: 'up{job="roundhouse",service="gamesrv",instance="new"}', values: _x30 1x10}
      - {series: 'up{job="roundhouse",service="lobby",instance="new lobby"}', values: _x10 1x30}
      - {series: roundhouse_leases_expired_total, values: 0x4 1x35}
    alert_rule_test:
      - {eval_time: 6m, alertname: RoundhouseTargetDown}
      - eval_time: 8m
        alertname: RoundhouseTargetDown
        exp_alerts: &dead
          - exp_labels: {severity: warning, job: roundhouse, service: gamesrv, instance: dead}
            exp_annotations: {summary: dead does not answer Prometheus.}
      - {eval_time: 29m, alertname: RoundhouseTargetDown, exp_alerts: *dead}
      - {eval_time: 31m, alertname: RoundhouseTargetDown}

  - name: so is the last container of a service
    interval: 1m
    input_series:
      - {series: 'up{job="roundhouse",service="gamesrv",instance="dead"}', values: 1x4 stale}
      - {series: roundhouse_leases_expired_total, values: 0x4 1x35}
    alert_rule_test:
      - {eval_time: 20m, alertname: RoundhouseTargetDown, exp_alerts: *dead}

  - name: so is one that is in the DNS only between its restarts
    interval: 1m
    input_series:
      - {series: 'up{job="roundhouse",service="gamesrv",instance="dead"}', values: 0 stale _ 0 stale _ 0 stale}
    alert_rule_test:
      - {eval_time: 8m, alertname: RoundhouseTargetDown, exp_alerts: *dead}

  - name: a container that was scaled away is not down, nor one that came back at another address
    interval: 1m
    input_series:
      - {series: 'up{job="roundhouse",service="gamesrv",instance="spare"}', values: 1x3 0 stale}
      - {series: 'up{job="roundhouse",service="gamesrv",instance="before"}', values: 1x14 stale}
      - {series: 'up{job="roundhouse",service="gamesrv",instance="after"}', values: _x15 1x15}
      - {series: roundhouse_leases_expired_total, values: 0x14 1x15}
    alert_rule_test:
      - {eval_time: 8m, alertname: RoundhouseTargetDown}
      - {eval_time: 10m, alertname: RoundhouseTargetDown}
      - {eval_time: 20m, alertname: RoundhouseTargetDown}

  - name: the archive is stuck while results wait, until they are stored
    interval: 1m
    input_series:
      - {series: roundhouse_results_lag_seconds, values: 0 1 0 30+60x5 0x3}
      - {series: roundhouse_archive_failures_total, values: 0x12}
    alert_rule_test:
      - {eval_time: 3m, alertname: RoundhouseArchiveStuck}
      - eval_time: 7m
        alertname: RoundhouseArchiveStuck
        exp_alerts: &stuck
          - exp_labels: {severity: critical}
            exp_annotations: {summary: Results are not reaching the archive. Check the api's disk and log.}
      - {eval_time: 10m, alertname: RoundhouseArchiveStuck}

  - name: the archive is stuck when its disk keeps failing, and not after one failure
    interval: 10s
    input_series:
      - {series: roundhouse_results_lag_seconds, values: 0x70}
      - {series: roundhouse_archive_failures_total, values: 0x3 1x30 1+10x36}
    alert_rule_test:
      - {eval_time: 3m, alertname: RoundhouseArchiveStuck}
      - {eval_time: 10m, alertname: RoundhouseArchiveStuck, exp_alerts: *stuck}

  - name: single events are reported, and then forgotten
    interval: 1m
    input_series:
      - {series: roundhouse_results_rejected_total, values: 0x2 1x30}
      - {series: roundhouse_leases_expired_total, values: 0x2 1x30}
      - {series: 'roundhouse_proxy_gate_restarts_total{instance="p"}', values: 0x2 1x30}
    alert_rule_test:
      - eval_time: 4m
        alertname: RoundhouseResultsRejected
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The api has set aside a result that it could not read.}
      - eval_time: 4m
        alertname: RoundhouseLeaseExpired
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "A process died, hung or lost Redis without leaving the network."}
      - eval_time: 4m
        alertname: RoundhouseGateRestarted
        exp_alerts:
          - exp_labels: {severity: warning, instance: p}
            exp_annotations: {summary: "Gate exited on p, which dropped its players."}
      - {eval_time: 20m, alertname: RoundhouseResultsRejected}
      - {eval_time: 20m, alertname: RoundhouseLeaseExpired}
      - {eval_time: 20m, alertname: RoundhouseGateRestarted}

  - name: a game that hangs is named, and then its shard if that is not restarted
    interval: 1m
    input_series:
      - {series: 'roundhouse_match_faults_total{game="tag",fault="hang"}', values: 0 1x30}
      - {series: 'roundhouse_match_faults_total{game="tag",fault="panic"}', values: 0x31}
      - {series: 'roundhouse_hung_games{instance="s"}', values: 0 1x10 0x20}
    alert_rule_test:
      - eval_time: 3m
        alertname: RoundhouseGameFailed
        exp_alerts:
          - exp_labels: {severity: warning, game: tag, fault: hang}
            exp_annotations: {summary: A match of tag was ended by a hang.}
      - {eval_time: 3m, alertname: RoundhouseGameStillHung}
      - eval_time: 8m
        alertname: RoundhouseGameStillHung
        exp_alerts:
          - exp_labels: {severity: warning, instance: s}
            exp_annotations: {summary: A hung game keeps a core of s busy until that is restarted.}
      - {eval_time: 20m, alertname: RoundhouseGameFailed}
      - {eval_time: 20m, alertname: RoundhouseGameStillHung}

  - name: only the process that loses Redis is named
    interval: 30s
    input_series:
      - {series: 'roundhouse_redis_call_seconds_count{instance="cut"}', values: 0+100x20}
      - {series: 'roundhouse_redis_errors_total{instance="cut"}', values: 0+100x20}
      - {series: 'roundhouse_redis_call_seconds_count{instance="well"}', values: 0+100x20}
      - {series: 'roundhouse_redis_errors_total{instance="well"}', values: 0+1x20}
    alert_rule_test:
      - eval_time: 5m
        alertname: RoundhouseRedisFailing
        exp_alerts:
          - exp_labels: {severity: critical, instance: cut}
            exp_annotations: {summary: Calls from cut to Redis are failing.}

  - name: Redis turns slow
    interval: 1m
    input_series:
      - {series: 'roundhouse_redis_call_seconds_bucket{le="0.0256"}', values: 0+100x10 1000x10}
      - {series: 'roundhouse_redis_call_seconds_bucket{le="0.4096"}', values: 0+100x21}
      - {series: 'roundhouse_redis_call_seconds_bucket{le="+Inf"}', values: 0+100x21}
    alert_rule_test:
      - {eval_time: 10m, alertname: RoundhouseRedisSlow}
      - eval_time: 20m
        alertname: RoundhouseRedisSlow
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: One call to Redis in a hundred takes over 100 ms.}

  - name: the free slots of a draining shard do not count
    interval: 1m
    input_series:
      - {series: 'roundhouse_matches{instance="full",game="a"}', values: 48x20}
      - {series: 'roundhouse_shard_capacity{instance="full"}', values: 50x20}
      - {series: 'roundhouse_ready{role="gamesrv",instance="full"}', values: 1x20}
      - {series: 'roundhouse_matches{instance="spare",game="a"}', values: 1x20}
      - {series: 'roundhouse_shard_capacity{instance="spare"}', values: 50x20}
      - {series: 'roundhouse_ready{role="gamesrv",instance="spare"}', values: 1x10 0x10}
    alert_rule_test:
      - {eval_time: 10m, alertname: RoundhouseShardsFull}
      - eval_time: 18m
        alertname: RoundhouseShardsFull
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Over 90% of the slots for matches are taken. Add shards.}

  - name: only the shard that misses many ticks is named
    interval: 1m
    input_series:
      - {series: 'roundhouse_match_tick_seconds_count{instance="slow",game="a"}', values: 0+1000x10}
      - {series: 'roundhouse_match_ticks_skipped_total{instance="slow"}', values: 0+200x10}
      - {series: 'roundhouse_match_tick_seconds_count{instance="well",game="a"}', values: 0+1195x10}
      - {series: 'roundhouse_match_ticks_skipped_total{instance="well"}', values: 0+5x10}
    alert_rule_test:
      - eval_time: 10m
        alertname: RoundhouseTicksSkipped
        exp_alerts:
          - exp_labels: {severity: warning, instance: slow}
            exp_annotations: {summary: Matches on slow run slow.}

  - name: aborts count when they are both many and a large share
    interval: 1m
    input_series:
      - {series: 'roundhouse_matches_ended_total{game="broken",outcome="aborted"}', values: 0+2x15}
      - {series: 'roundhouse_matches_ended_total{game="broken",outcome="won"}', values: 0+2x15}
      - {series: 'roundhouse_matches_ended_total{game="busy",outcome="aborted"}', values: 0+2x15}
      - {series: 'roundhouse_matches_ended_total{game="busy",outcome="won"}', values: 0+100x15}
      - {series: 'roundhouse_matches_ended_total{game="quiet",outcome="aborted"}', values: 0 1x14}
    alert_rule_test:
      - eval_time: 15m
        alertname: RoundhouseMatchesAborted
        exp_alerts:
          - exp_labels: {severity: warning, game: broken}
            exp_annotations: {summary: Over a fifth of the matches of broken are aborted.}

  - name: players stop arriving at their seats
    interval: 1m
    input_series:
      - {series: 'roundhouse_move_seconds_count{to="shard"}', values: 0+50x10 500x10}
      - {series: 'roundhouse_move_failures_total{to="shard"}', values: 0+1x10 10x10}
      - {series: roundhouse_seats_expired_total, values: 0x10 0+50x10}
    alert_rule_test:
      - {eval_time: 10m, alertname: RoundhouseMovesFailing}
      - eval_time: 20m
        alertname: RoundhouseMovesFailing
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Players are not reaching the servers that they are sent to.}

  - name: a server that no proxy reaches is told from one proxy's bad link
    interval: 1m
    input_series:
      - {series: 'roundhouse_proxy_server_unreachable{instance="a",server="shard-1",address="10.0.0.3:25567"}', values: 0 0 1 1 1 0}
      - {series: 'roundhouse_proxy_server_unreachable{instance="b",server="shard-1",address="10.0.0.3:25567"}', values: 0 0 1 1 1 0}
      - {series: 'roundhouse_proxy_server_unreachable{instance="a",server="lobby-1",address="10.0.0.4:25566"}', values: 0 0 1 1 1 0}
      - {series: 'roundhouse_proxy_server_unreachable{instance="b",server="lobby-1",address="10.0.0.4:25566"}', values: 0x5}
    alert_rule_test:
      - {eval_time: 1m, alertname: RoundhouseServerUnreachable}
      - eval_time: 4m
        alertname: RoundhouseServerUnreachable
        exp_alerts:
          - exp_labels: {severity: critical, server: shard-1, address: "10.0.0.3:25567"}
            exp_annotations: {summary: "No proxy can reach shard-1 at 10.0.0.3:25567."}
      - eval_time: 4m
        alertname: RoundhouseProxyLinkDown
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, server: lobby-1, address: "10.0.0.4:25566"}
            exp_annotations: {summary: "a cannot reach lobby-1 at 10.0.0.4:25566, which other proxies can."}
      - {eval_time: 5m, alertname: RoundhouseServerUnreachable}
      - {eval_time: 5m, alertname: RoundhouseProxyLinkDown}

  - name: Redis is full once, and then keeps filling up
    interval: 15s
    input_series:
      - {series: 'roundhouse_redis_full{instance="a"}', values: 0 1 0x17 1 1 0 1 1 0 1 1 0 1 1 0 1 1 0x20}
      - {series: 'roundhouse_redis_full{instance="b"}', values: 0x54}
    alert_rule_test:
      - {eval_time: 3m, alertname: RoundhouseRedisFull}
      - eval_time: 8m
        alertname: RoundhouseRedisFull
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "Redis is at its maxmemory, and refuses writes."}
      - {eval_time: 11m, alertname: RoundhouseRedisFull}

  - name: one webhook falls behind, and then loses events
    interval: 1m
    input_series:
      - {series: 'roundhouse_webhook_lag_seconds{webhook="store"}', values: 0+60x20}
      - {series: 'roundhouse_webhook_lag_seconds{webhook="chat"}', values: 1x20}
      - {series: 'roundhouse_webhook_events_total{webhook="store",outcome="dropped"}', values: 0x15 5x5}
      - {series: 'roundhouse_webhook_events_total{webhook="chat",outcome="delivered"}', values: 0+9x20}
    alert_rule_test:
      - {eval_time: 6m, alertname: RoundhouseWebhookBehind}
      - eval_time: 10m
        alertname: RoundhouseWebhookBehind
        exp_alerts:
          - exp_labels: {severity: warning, webhook: store}
            exp_annotations: {summary: The webhook store is not taking its events. Run roundhouse ctl webhooks.}
      - {eval_time: 10m, alertname: RoundhouseEventsDropped}
      - eval_time: 18m
        alertname: RoundhouseEventsDropped
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Events were dropped before they were delivered.}
