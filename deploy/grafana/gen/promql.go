package main

import (
	"fmt"
	"strings"
)

// These take a metric's name without its prefix, and may group by labels.
const prefix = "roundhouse_"

func sum(expr string, by ...string) string {
	if len(by) == 0 {
		return "sum(" + expr + ")"
	}
	return fmt.Sprintf("sum by (%s) (%s)", strings.Join(by, ", "), expr)
}

func total(gauge string, by ...string) string { return sum(prefix+gauge, by...) }

func perSecond(counter string, by ...string) string {
	return sum("rate("+prefix+counter+"[$__rate_interval])", by...)
}

func perMinute(counter string, by ...string) string { return "60 * " + perSecond(counter, by...) }

// inRange counts over the time that the dashboard shows.
func inRange(counter string) string { return sum("increase(" + prefix + counter + "[$__range])") }

func quantile(q float64, histogram string, by ...string) string {
	return fmt.Sprintf("histogram_quantile(%g, %s)", q, perSecond(histogram+"_bucket", append([]string{"le"}, by...)...))
}

// spread is the median and the 99th percentile.
func spread(histogram string) []query {
	return []query{{"p50", quantile(0.5, histogram)}, {"p99", quantile(0.99, histogram)}}
}

// onReadyShards leaves out the shards that are draining or have lost Redis.
func onReadyShards(gauge string) string {
	return sum(prefix + gauge + ` and on (instance, shard) roundhouse_ready{role="gamesrv"} == 1`)
}

// ofShards keeps a metric of the process for those that host matches.
func ofShards(expr string) string { return expr + " and on (instance) roundhouse_shard_capacity" }
