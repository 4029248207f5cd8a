package testenv

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"
)

// PostgresPassword is that of the user in every URL that NewDatabase returns.
const PostgresPassword = "correct horse/battery#staple"

// PostgresServer is a PostgreSQL server on loopback. The zero value starts at the
// first NewDatabase, so that a package's tests can share one, which TestMain closes.
type PostgresServer struct {
	mu        sync.Mutex
	bin, dir  string
	addr      string
	databases int
	process   *os.Process
	exited    chan struct{}
	port      net.PacketConn
}

// StartPostgres returns a server that ends with its test.
func StartPostgres(t testing.TB) *PostgresServer {
	t.Helper()
	p := &PostgresServer{}
	t.Cleanup(p.Close)
	return p
}

// NewDatabase makes an empty database, owned by a user who is no superuser,
// and returns its URL, without the password. It sorts text as English does, as most do.
func (p *PostgresServer) NewDatabase(t testing.TB) string {
	t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.addr == "" {
		p.create(t)
	}
	p.databases++
	name := fmt.Sprint("archive", p.databases)
	p.SQL(t, "postgres", "CREATE DATABASE "+name+" OWNER roundhouse")
	return "postgres://roundhouse@" + p.addr + "/" + name
}

// SQL runs statements in a database as the superuser, and returns the rows of the last.
func (p *PostgresServer) SQL(t testing.TB, database, statements string) string {
	t.Helper()
	cmd := p.client("psql", "-X", "-qAt", "-v", "ON_ERROR_STOP=1", "-d", database)
	cmd.Stdin = bytes.NewBufferString(statements)
	return run(t, cmd)
}

// Dump returns a database as SQL.
func (p *PostgresServer) Dump(t testing.TB, database string) string {
	t.Helper()
	return run(t, p.client("pg_dump", "--inserts", database))
}

func (p *PostgresServer) client(program string, args ...string) *exec.Cmd {
	_, port, _ := net.SplitHostPort(p.addr)
	return exec.Command(filepath.Join(p.bin, program), append([]string{"-h", p.dir, "-p", port, "-U", "postgres"}, args...)...)
}

func run(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(bytes.TrimSpace(out))
}

// postgresPrograms returns the folder of the server's programs, which Debian keeps off PATH.
func postgresPrograms(t testing.TB) string {
	t.Helper()
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	return filepath.Dir(Need(t, "initdb"))
}

func (p *PostgresServer) prepare(t testing.TB) {
	t.Helper()
	p.bin = postgresPrograms(t)
	var err error
	if p.dir, err = os.MkdirTemp("", "postgres"); err != nil {
		t.Fatal(err)
	}
	p.addr, p.port = claimAddr(t)
}

func (p *PostgresServer) create(t testing.TB) {
	t.Helper()
	p.prepare(t)
	run(t, p.server(t, "initdb", "--no-sync", "-U", "postgres", "--auth-local=trust", "--auth-host=scram-sha-256",
		"-E", "UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"))
	p.Start(t)
	p.SQL(t, "postgres", "CREATE ROLE roundhouse LOGIN PASSWORD '"+PostgresPassword+"'")
}

func (p *PostgresServer) server(t testing.TB, program string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(filepath.Join(p.bin, program), append([]string{"-D", filepath.Join(p.dir, "data")}, args...)...)
	cmd.Dir = p.dir
	if err := tetherUnprivileged(cmd, p.dir); err != nil {
		t.Fatal(err)
	}
	return cmd
}

// Start starts a server that was stopped, on the same address, and waits until it has recovered.
func (p *PostgresServer) Start(t testing.TB) {
	t.Helper()
	host, port, _ := net.SplitHostPort(p.addr)
	// Without fsync a commit still outlives the server, though not the machine.
	cmd := p.server(t, "postgres", "-h", host, "-p", port, "-k", p.dir, "-F", "-c", "shared_buffers=16MB", "-c", "max_connections=200")
	var log bytes.Buffer
	cmd.Stdout, cmd.Stderr = &log, &log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan struct{})
	p.process, p.exited = cmd.Process, exited
	go func() {
		_ = cmd.Wait() // Being killed is its normal end.
		close(exited)
	}()
	for deadline := time.Now().Add(time.Minute); p.client("pg_isready").Run() != nil; {
		select {
		case <-exited:
			t.Fatalf("postgres exited:\n%s", &log)
		case <-time.After(20 * time.Millisecond):
		}
		if time.Now().After(deadline) {
			p.Crash()
			t.Fatalf("postgres did not answer:\n%s", &log)
		}
	}
}

// StartStandby returns a copy of the server as it is now, which gets none of its later changes.
// It takes no writes until "SELECT pg_promote()".
func (p *PostgresServer) StartStandby(t testing.TB) *PostgresServer {
	t.Helper()
	standby := StartPostgres(t)
	standby.prepare(t)
	_, port, _ := net.SplitHostPort(p.addr)
	run(t, standby.server(t, "pg_basebackup", "-h", p.dir, "-p", port, "-U", "postgres", "--no-sync", "--checkpoint=fast"))
	if err := os.WriteFile(filepath.Join(standby.dir, "data", "standby.signal"), nil, 0o644); err != nil { //nolint:gosec // The server's user reads it.
		t.Fatal(err)
	}
	standby.Start(t)
	return standby
}

// Addr returns the server's host and port.
func (p *PostgresServer) Addr() string { return p.addr }

// Crash ends the server and its sessions at once, without a checkpoint, so that
// its next start is a recovery. It does nothing to a dead one.
func (p *PostgresServer) Crash() {
	if p.process != nil {
		_ = p.process.Signal(syscall.SIGQUIT) // It may have exited already.
		<-p.exited
		p.process = nil
	}
}

// Close ends the server and deletes its files.
func (p *PostgresServer) Close() {
	p.Crash()
	if p.port != nil {
		_ = p.port.Close()
	}
	_ = os.RemoveAll(p.dir)
}
