//go:build linux

package bench

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// cpuTime returns the milliseconds of processor time that a process has taken, the kernel's included.
func cpuTime(b *testing.B, pid int) float64 {
	const processClock = 2 // with the id, as clock_getcpuclockid(3) makes it
	var t unix.Timespec
	require.NoError(b, unix.ClockGettime(int32(^pid<<3|processClock), &t))
	return float64(t.Nano()) / 1e6
}

// fields reads a file of lines such as "VmRSS: 5 kB".
func fields(b *testing.B, file string) map[string]float64 {
	data, err := os.ReadFile(file)
	require.NoError(b, err)
	all := map[string]float64{}
	for line := range strings.Lines(string(data)) {
		if words := strings.Fields(line); len(words) > 1 {
			all[strings.TrimSuffix(words[0], ":")], _ = strconv.ParseFloat(words[1], 64)
		}
	}
	return all
}

// watch returns the milliseconds of processor time that each process takes a second, over one window.
func watch(b *testing.B, pids ...int) []float64 {
	used := make([]float64, len(pids))
	for i, pid := range pids {
		used[i] = cpuTime(b, pid)
	}
	began := time.Now()
	time.Sleep(*window)
	for i, pid := range pids {
		used[i] = (cpuTime(b, pid) - used[i]) / time.Since(began).Seconds()
	}
	return used
}

// resident returns the KB that a process has in memory, leaving out its program file.
func resident(b *testing.B, pid int) float64 {
	return fields(b, fmt.Sprintf("/proc/%d/status", pid))["RssAnon"] * 1.024
}

// wholeResident is resident with the pages of the program and its libraries, which other processes may share.
func wholeResident(b *testing.B, pid int) float64 {
	return fields(b, fmt.Sprintf("/proc/%d/status", pid))["VmRSS"] * 1.024
}

// gatePID finds the Gate that a proxy has started.
func gatePID(b *testing.B, proxy *harness.Process) int {
	found := regexp.MustCompile(`msg="started Gate".* pid=(\d+)`).FindStringSubmatch(proxy.Output())
	require.NotNil(b, found, proxy.Output())
	pid, _ := strconv.Atoi(found[1])
	return pid
}

// change is how far a process's metrics rose over some time.
type change struct{ harness.Series }

// follow returns a function that gives the change from now until it is called.
func follow(p *harness.Process) func() change {
	before := p.Metrics()
	return func() change {
		after := p.Metrics()
		for series := range after {
			after[series] -= before[series]
		}
		return change{after}
	}
}

// traffic is the bytes that a lobby or a shard reads from its players and writes to them, each second.
type traffic struct{ in, out float64 }

// traffic needs a change over one window.
func (c change) traffic() traffic {
	const prefix = "roundhouse_backend_"
	return traffic{c.Sum(prefix+"received_bytes_total") / window.Seconds(), c.Sum(prefix+"sent_bytes_total") / window.Seconds()}
}

var bucketBound = regexp.MustCompile(`\ble="([^"]+)"`)

// p99 returns the upper bound, in milliseconds, of the bucket that holds a histogram's 99th percentile.
func (c change) p99(name string) float64 {
	within := map[float64]float64{}
	for series, value := range c.Series {
		if strings.HasPrefix(series, name+"_bucket") {
			bound, _ := strconv.ParseFloat(bucketBound.FindStringSubmatch(series)[1], 64)
			within[bound] += value
		}
	}
	least := math.Inf(1)
	for bound, count := range within {
		if count >= 0.99*c.Sum(name+"_count") {
			least = min(least, bound)
		}
	}
	return least * 1000
}
