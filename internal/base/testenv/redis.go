package testenv

import (
	"bufio"
	"bytes"
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// RedisServer is a redis-server process on loopback that ends with its test.
type RedisServer struct {
	// Addr and URL stay the same across restarts.
	Addr, URL string

	t       testing.TB
	program string
	dir     string
	args    []string
	process *os.Process
	exited  chan struct{}
}

// Redis starts an empty redis-server and returns its URL.
func Redis(t testing.TB) string {
	t.Helper()
	return StartRedis(t).URL
}

// StartRedis starts an empty redis-server. It keeps nothing on disk unless
// args say so, as "--appendonly", "yes" does.
func StartRedis(t testing.TB, args ...string) *RedisServer {
	t.Helper()
	r := &RedisServer{t: t, program: Need(t, "redis-server"), dir: t.TempDir(), args: args}
	t.Cleanup(r.Kill)
	var err error
	for range 3 { // Another process may take the port first.
		r.Addr = FreeAddr(t)
		r.URL = "redis://" + r.Addr
		if err = r.start(); err == nil {
			return r
		}
	}
	t.Fatal(err)
	return nil
}

// Kill ends the server as a crash would. It does nothing to a dead one.
func (r *RedisServer) Kill() {
	if r.process != nil {
		_ = r.process.Kill() // It may have exited already.
		<-r.exited
		r.process = nil
	}
}

// Restart kills the server if it runs, and starts it on the same address.
func (r *RedisServer) Restart() {
	r.t.Helper()
	r.Kill()
	if err := r.start(); err != nil {
		r.t.Fatal(err)
	}
}

// PID returns the id of the running server's process.
func (r *RedisServer) PID() int { return r.process.Pid }

// Signal sends the running server a signal, such as SIGSTOP to make it hang.
func (r *RedisServer) Signal(sig os.Signal) {
	r.t.Helper()
	if err := r.process.Signal(sig); err != nil {
		r.t.Fatal(err)
	}
}

func (r *RedisServer) start() error {
	host, port, err := net.SplitHostPort(r.Addr)
	if err != nil {
		return err
	}
	var log bytes.Buffer
	cmd := exec.Command(r.program, append([]string{"--bind", host, "--port", port, "--dir", r.dir, "--save", ""}, r.args...)...)
	cmd.Stdout, cmd.Stderr = &log, &log
	Tether(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	r.process, r.exited = cmd.Process, exited
	go func() {
		_ = cmd.Wait() // Being killed is its normal end.
		close(exited)
	}()
	deadline := time.After(time.Minute)
	for !answers(r.Addr) {
		select {
		case <-exited:
			return errors.New(filepath.Base(r.program) + " exited:\n" + log.String())
		case <-deadline:
			r.Kill()
			return errors.New(filepath.Base(r.program) + " did not answer:\n" + log.String())
		case <-time.After(5 * time.Millisecond):
		}
	}
	return nil
}

// answers reports whether Redis at addr has finished loading.
func answers(addr string) bool {
	conn, err := net.DialTimeout("tcp", addr, time.Second)
	if err != nil {
		return false
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(time.Second))
	if _, err := conn.Write([]byte("PING\r\n")); err != nil {
		return false
	}
	line, _ := bufio.NewReader(conn).ReadBytes('\n')
	return bytes.HasPrefix(line, []byte("+PONG")) || bytes.HasPrefix(line, []byte("-NOAUTH"))
}
