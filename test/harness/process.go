package harness

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// Patience bounds every wait. It is long because the machine may be busy.
const Patience = 90 * time.Second

// Process is one run of the binary.
type Process struct {
	// Addr and HTTP are where a role that a Network started listens.
	Addr, HTTP string

	t      testing.TB
	cmd    *exec.Cmd
	exited chan struct{}
	output output
}

type output struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.Write(p)
}

// Start runs the binary in an empty folder. Of the ROUNDHOUSE_ variables, it
// gets only those in env.
func Start(t testing.TB, env []string, args ...string) *Process {
	t.Helper()
	return StartProgram(t, Binary(t), env, args...)
}

// StartProgram is Start for any program. It needs at least one argument.
func StartProgram(t testing.TB, program string, env []string, args ...string) *Process {
	t.Helper()
	p := &Process{t: t, cmd: exec.Command(program, args...), exited: make(chan struct{})}
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "ROUNDHOUSE_") })
	p.cmd.Env = slices.Concat(inherited, env, []string{"GORACE=atexit_sleep_ms=0"})
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = t.TempDir(), &p.output, &p.output, time.Second
	testenv.Tether(p.cmd)
	require.NoError(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // Wait reports the exit code.
		close(p.exited)
	}()
	t.Cleanup(p.finish)
	return p
}

// finish interrupts before it kills, so that a proxy can stop its Gate.
func (p *Process) finish() {
	_ = p.cmd.Process.Signal(os.Interrupt) // It may have exited already.
	select {
	case <-p.exited:
	case <-time.After(10 * time.Second):
		p.Kill()
	}
	for _, sign := range []string{"WARNING: DATA RACE", "panic: ", "fatal error: "} {
		if strings.Contains(p.Output(), sign) {
			p.t.Errorf("roundhouse %s printed %q", p.cmd.Args[1], sign)
		}
	}
	if p.t.Failed() {
		p.t.Logf("roundhouse %s:\n%s", strings.Join(p.cmd.Args[1:], " "), p.Output())
	}
}

// Output returns all that the process has printed.
func (p *Process) Output() string {
	p.output.mu.Lock()
	defer p.output.mu.Unlock()
	return p.output.buf.String()
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends the process a signal.
func (p *Process) Signal(sig os.Signal) {
	p.t.Helper()
	require.NoError(p.t, p.cmd.Process.Signal(sig))
}

// Kill ends the process as a crash would.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // It may have exited already.
	<-p.exited
}

// Running reports whether the process has yet to exit.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// Wait returns the exit code, which is -1 after an unhandled signal.
func (p *Process) Wait() int {
	p.t.Helper()
	Eventually(p.t, "roundhouse "+p.cmd.Args[1]+" to exit", func() bool { return !p.Running() })
	return p.cmd.ProcessState.ExitCode()
}

// Eventually polls a condition on the caller's goroutine until it holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", Patience, what)
		}
	}
}
