package main

func boards() []board { return []board{network(), matchmaking(), shards(), games()} }

// Grafana's units.
const (
	count          = "locale" // every digit, where "short" would show 1,499 as "1 K"
	seconds        = "s"
	bytes          = "bytes"
	bytesPerSecond = "Bps"
	share          = "percentunit"
)

// byShard is a legend that also tells apart the shards of one `roundhouse up`.
const byShard = "{{instance}} {{shard}}"

func network() board {
	return board{"Network", []panel{
		show("Players", count, "Connected to a proxy.", query{"", total("proxy_players")}),
		show("Queued", count, "Players who wait for a match.", query{"", total("queue_players")}),
		show("Matches", count, "Live, in any state.", query{"", total("matches")}),
		show("Alerts firing", count, "See Alerting for which.", query{"", `count(ALERTS{alertname=~"Roundhouse.*", alertstate="firing"}) or vector(0)`}),
	}, []row{
		{"Players", []panel{
			show("Players", count, "Where players are connected.",
				query{"online", total("proxy_players")},
				query{"in a lobby", total("lobby_players")},
				query{"on a shard", total(`backend_connections{role="gamesrv"}`)}),
			show("Traffic", bytesPerSecond, "Between servers and proxies. Behind Gate this is before compression.",
				query{"from {{role}}", perSecond("backend_sent_bytes_total", "role")},
				query{"to {{role}}", perSecond("backend_received_bytes_total", "role")}),
			show("Connections dropped a minute", count, "By lobbies and shards, and slow clients by the built-in proxy.",
				query{"{{cause}}", perMinute(`backend_disconnects_total{cause!~"left|closed"}`, "cause")},
				query{"slow at the proxy", perMinute("proxy_slow_clients_total")}),
			show("Logins a minute", count, "Only the built-in proxy counts these.", query{"{{result}}", perMinute("proxy_logins_total", "result")}),
			show("Failovers a minute", count, "Players sent to a lobby because their server was lost.",
				query{"{{result}}", perMinute("proxy_failovers_total", "result")},
				query{"restarts of Gate", perMinute("proxy_gate_restarts_total")}),
			show("Lobby tick time", seconds, "A tick has 50 ms.", spread("lobby_tick_seconds")...),
		}},
		{"Processes", []panel{
			show("Ready", count, "Roles that can do their work.", query{"{{role}}", total("ready", "role")}),
			show("Versions", count, "Processes of each build.", query{"{{version}}", total("build_info", "version")}),
			show("Expired leases a minute", count, "Processes that died, hung or lost Redis.", query{"leases", perMinute("leases_expired_total")}),
		}},
		{"Redis", []panel{
			show("Redis latency", seconds, "One script, with its round trip.", spread("redis_call_seconds")...),
			show("Redis calls a second", count, "Scripts, from every process.",
				query{"all", perSecond("redis_call_seconds_count")}, query{"failed", perSecond("redis_errors_total")}),
		}},
		{"Archive", []panel{
			show("Stream lag", seconds, "The age of the oldest result that is not yet stored.", query{"lag", "max(roundhouse_results_lag_seconds)"}),
			show("Results waiting", count, "On the stream.", query{"waiting", "max(roundhouse_results_waiting)"}),
			show("Results a minute", count, "A duplicate is harmless: it is stored once.",
				query{"stored", perMinute("results_stored_total")},
				query{"duplicate", perMinute("results_duplicate_total")},
				query{"rejected", perMinute("results_rejected_total")},
				query{"archive failures", perMinute("archive_failures_total")}),
		}},
	}}
}

func matchmaking() board {
	return board{"Matchmaking", []panel{
		show("Queued", count, "Players who wait for a match.", query{"", total("queue_players")}),
		show("Free slots", count, "Matches that could start now.", query{"", onReadyShards("shard_capacity") + " - " + onReadyShards("matches")}),
		show("Tickets seated", count, "In the time shown. A party is one ticket.", query{"", inRange("queue_wait_seconds_count")}),
	}, []row{
		{"Queues", []panel{
			show("Queue depth", count, "Players.", query{"{{game}} {{mode}}", total("queue_players", "game", "mode")}),
			show("Queue wait", seconds, "From queueing to a seat, which includes the wait for more players.",
				query{"{{game}} {{mode}} p50", quantile(0.5, "queue_wait_seconds", "game", "mode")},
				query{"{{game}} {{mode}} p95", quantile(0.95, "queue_wait_seconds", "game", "mode")}),
			show("Allocation time", seconds, "Choosing a shard and reserving the seats.", spread("placement_seconds")...),
		}},
		{"Moves", []panel{
			show("Move time", seconds, "From being sent to a server to logging in there.",
				query{"to {{to}} p50", quantile(0.5, "move_seconds", "to")},
				query{"to {{to}} p99", quantile(0.99, "move_seconds", "to")}),
			show("Moves a minute", count, "A rejoin is a player who came back to their seat.",
				query{"to {{to}}", perMinute("move_seconds_count", "to")}, query{"rejoins", perMinute("rejoins_total")}),
			show("Failed moves a minute", count, "An expired seat is one whose player never came.",
				query{"to {{to}}", perMinute("move_failures_total", "to")}, query{"expired seats", perMinute("seats_expired_total")}),
		}},
	}}
}

func shards() board {
	return board{"Shards", []panel{
		show("Ready shards", count, "Taking new matches.", query{"", total(`ready{role="gamesrv"}`)}),
		show("Desired shards", count, "What `roundhouse ctl autoscale` asks for.", query{"", "max(roundhouse_desired_shards)"}),
		show("Not ready", count, "Draining, starting or without Redis.", query{"", sum(`1 - roundhouse_ready{role="gamesrv"}`)}),
		show("Slots taken", share, "On the ready shards.", query{"", onReadyShards("matches") + " / " + onReadyShards("shard_capacity")}),
	}, []row{
		{"Capacity", []panel{
			show("Shards", count, "Desired follows the queues, and keeps a buffer of free slots.",
				query{"ready", total(`ready{role="gamesrv"}`)}, query{"desired", "max(roundhouse_desired_shards)"}),
			show("Matches", count, "On each shard.", query{byShard, total("matches", "instance", "shard")}),
			show("Players", count, "On each shard.", query{byShard, total(`backend_connections{role="gamesrv"}`, "instance", "shard")}),
		}},
		{"Load", []panel{
			show("Tick time, p99", seconds, "Of one match. A tick has 50 ms.", query{byShard, quantile(0.99, "match_tick_seconds", "instance", "shard")}),
			show("Ticks skipped a second", count, "Players feel these as lag.", query{byShard, perSecond("match_ticks_skipped_total", "instance", "shard")}),
			show("Traffic to players", bytesPerSecond, "From each shard.", query{byShard, perSecond(`backend_sent_bytes_total{role="gamesrv"}`, "instance", "shard")}),
			show("CPU", share, "Of one core.", query{"{{instance}}", ofShards("rate(process_cpu_seconds_total[$__rate_interval])")}),
			show("Memory", bytes, "Resident.", query{"{{instance}}", ofShards("process_resident_memory_bytes")}),
			show("Goroutines", count, "Should follow players and matches.", query{"{{instance}}", ofShards("go_goroutines")}),
		}},
		{"Recovery", []panel{
			show("Recoveries a minute", count, "Matches taken over from a dead shard, or handed over by a live one.",
				query{"{{outcome}}", perMinute("recoveries_total", "outcome")}, query{"migrated", perMinute("migrations_total")}),
			show("Mean time to resume", seconds, "From losing a shard to playing on. 0 when there was no recovery.",
				query{"mean", perSecond("recovery_seconds_sum") + " / clamp_min(" + perSecond("recovery_seconds_count") + ", 1e-9)"}),
			show("Ticks lost and mismatches a minute", count, "A mismatch is a journal that did not lead to the same match.",
				query{"ticks lost, at most", perMinute("recovery_ticks_lost_total")}, query{"mismatches", perMinute("recovery_mismatches_total")}),
			show("Journal writes", bytesPerSecond, "To Redis.", query{byShard, perSecond("journal_bytes_total", "instance", "shard")}),
			show("Matches lost a minute", count, "Taken from a shard that hung, and counted when it woke.", query{byShard, perMinute("matches_lost_total", "instance", "shard")}),
			show("Rejoins a minute", count, "Players who came back to their seat.", query{byShard, perMinute("rejoins_total", "instance", "shard")}),
		}},
	}}
}

func games() board {
	return board{"Games", []panel{
		show("Matches", count, "Live, in any state.", query{"", total("matches")}),
		show("Rounds stored", count, "In the time shown.", query{"", inRange("results_stored_total")}),
		show("Aborted", count, "By a live shard, in the time shown.", query{"", inRange(`matches_ended_total{outcome="aborted"}`)}),
	}, []row{
		{"Live", []panel{
			show("Matches by game and mode", count, "Live, in any state.", query{"{{game}} {{mode}}", total("matches", "game", "mode")}),
			show("Matches by state", count, "Of every game.", query{"{{state}}", total("matches", "state")}),
			show("Tick time, p99", seconds, "Of one match. A tick has 50 ms.", query{"{{game}} {{mode}}", quantile(0.99, "match_tick_seconds", "game", "mode")}),
		}},
		{"Results", []panel{
			show("Results a minute by game and mode", count, "Of any outcome.", query{"{{game}} {{mode}}", perMinute("matches_ended_total", "game", "mode")}),
			show("Results a minute by outcome", count, "Of every game.", query{"{{outcome}}", perMinute("matches_ended_total", "outcome")}),
			show("Median length", seconds, "From placement to the result.", query{"{{game}} {{mode}}", quantile(0.5, "match_seconds", "game", "mode")}),
		}},
	}}
}
