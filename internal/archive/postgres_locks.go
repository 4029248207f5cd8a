package archive

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// The keys of PostgreSQL's advisory locks. They start with "Rnd" in ASCII, to differ from other programs'.
const (
	useLock       int64 = 0x526e64<<32 + iota // shared by every connection, or held by one process alone
	migrationLock                             // while the tables are made
	copyLock                                  // see Archive.Exclusively
)

const (
	// abandonedAfter is how long a transaction may be silent before the server ends it,
	// so that an api that is frozen or cut off holds up the others no longer.
	abandonedAfter = 5 * time.Second
	// copyLockWait is short, since whoever waits has a lease to renew.
	copyLockWait = "1s"
)

// ErrOccupied means that another api kept the lock of [Archive.Exclusively] for a second.
var ErrOccupied = errors.New("another api is storing results")

func shareDatabase(ctx context.Context, conn *pgx.Conn) error {
	var shared bool
	err := conn.QueryRow(ctx, "SELECT pg_try_advisory_lock_shared($1)", useLock).Scan(&shared)
	if err == nil && !shared {
		err = ErrLocked
	}
	return err
}

// reserveDatabase keeps every other process out, for as long as the connection that it returns is open.
func reserveDatabase(ctx context.Context, db *sql.DB) (*sql.Conn, error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	// The server takes a moment to notice that a process has gone.
	_, err = conn.ExecContext(ctx, "SET lock_timeout = '"+copyLockWait+"'")
	if err == nil {
		_, err = conn.ExecContext(ctx, "SELECT pg_advisory_lock(?)", useLock)
	}
	if lockTimedOut(err) {
		err = ErrLocked
	}
	return conn, err
}

func lockTimedOut(err error) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refusal.Code == "55P03"
}

// Exclusively runs f while no other api runs one, or returns [ErrOccupied]. It is for storing results
// and copying the outcome to Redis in one order. A process that stalls loses the lock unawares, so
// nothing may depend on it to stay correct. It does not keep out other changes. f's error is returned as it is.
func (a *Archive) Exclusively(ctx context.Context, f func() error) error {
	if !a.Shared() {
		return f()
	}
	conn, err := a.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	run := func(ctx context.Context, statement string, args ...any) error {
		_, err := conn.ExecContext(ctx, statement, args...)
		return err
	}
	lasting := context.WithoutCancel(ctx)
	defer func() { _ = run(lasting, "ROLLBACK") }() // If that fails, the connection has gone, and the lock with it.
	if err = run(ctx, "BEGIN; SET LOCAL lock_timeout = '"+copyLockWait+"'"); err == nil {
		err = run(ctx, "SELECT pg_advisory_xact_lock(?)", copyLock)
	}
	if lockTimedOut(err) {
		return ErrOccupied
	} else if err != nil {
		return err
	}

	done := make(chan struct{})
	var keeping sync.WaitGroup
	defer keeping.Wait()
	defer close(done)
	keeping.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(abandonedAfter / 5):
				_ = run(lasting, "SELECT 1") // If the lock is lost, f is still safe.
			}
		}
	})
	return f()
}
