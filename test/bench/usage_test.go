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

// usage is what a process does each second.
type usage struct {
	cpu                   float64 // in milliseconds, the kernel's included
	reads, writes         float64 // system calls
	bytesRead, bytesWrote float64
}

func totals(b *testing.B, pid int) usage {
	const processClock = 2 // with the id, as clock_getcpuclockid(3) makes it
	var t unix.Timespec
	require.NoError(b, unix.ClockGettime(int32(^pid<<3|processClock), &t))
	io := fields(b, fmt.Sprintf("/proc/%d/io", pid))
	return usage{float64(t.Nano()) / 1e6, io["syscr"], io["syscw"], io["rchar"], io["wchar"]}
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

// watch measures processes over one window.
func watch(b *testing.B, pids ...int) []usage {
	used := make([]usage, len(pids))
	for i, pid := range pids {
		used[i] = totals(b, pid)
	}
	began := time.Now()
	time.Sleep(*window)
	for i, pid := range pids {
		was, now, s := used[i], totals(b, pid), time.Since(began).Seconds()
		used[i] = usage{
			(now.cpu - was.cpu) / s, (now.reads - was.reads) / s, (now.writes - was.writes) / s,
			(now.bytesRead - was.bytesRead) / s, (now.bytesWrote - was.bytesWrote) / s,
		}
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
