package archive

import (
	"cmp"
	"context"
	"crypto/tls"
	"database/sql"
	_ "embed" // the schema
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

//go:embed schema_postgres_3.sql
var schemaPostgres3 string

const (
	// postgresSchema keeps the tables apart from any others in the database.
	postgresSchema = "roundhouse"
	connectTimeout = 5 * time.Second
)

// ErrUnreachable means that the PostgreSQL server did not answer, or takes no connections yet.
var ErrUnreachable = errors.New("the server cannot be reached")

// Database names a PostgreSQL database. It prints without its password.
type Database struct {
	config *pgx.ConnConfig
	// password is asked for each connection, so that it can be changed. It may return "".
	password func() (string, error)
}

// IsDatabase reports whether a place is given as a URL, and not as a folder.
func IsDatabase(place string) bool { return strings.Contains(place, "://") }

// ParseDatabase reads a postgres:// URL. If that has no password, password may supply one.
// No error repeats any part of the URL.
func ParseDatabase(address string, password func() (string, error)) (*Database, error) {
	const form = "postgres://USER@HOST:PORT/DATABASE"
	address = strings.TrimSpace(address)
	u, err := url.Parse(address)
	switch {
	case !strings.HasPrefix(address, "postgres://") && !strings.HasPrefix(address, "postgresql://"):
		return nil, errors.New("it is not a URL of the form " + form)
	case err != nil || strings.Contains(u.Path+u.Fragment, "@") || u.Path == "" && strings.Contains(u.RawQuery, "@"):
		return nil, errors.New("it cannot be read as " + form + ": in a password, write / ? # % and spaces with %-escapes")
	}
	if _, has := u.User.Password(); has || u.Query().Has("password") || password == nil {
		password = func() (string, error) { return "", nil }
	}
	config, err := pgx.ParseConfig(address)
	if err != nil {
		cause := "see its host, its port and its options"
		if inner := errors.Unwrap(err); inner != nil && !errors.As(inner, new(*url.Error)) {
			cause = inner.Error()
		}
		return nil, errors.New("the URL is wrong: " + cause)
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "roundhouse")
	// During a failover an address may lead to a standby for a moment, and a pool would keep that connection for good.
	config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsPrimary
	if _, err := password(); err != nil {
		return nil, err
	}
	return &Database{config, password}, nil
}

// String implements fmt.Stringer.
func (d *Database) String() string {
	c := d.config
	return fmt.Sprintf("postgres://%s@%s/%s", c.User, net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))), c.Database)
}

// OpenDatabase opens the archive in a PostgreSQL database, or starts one. Any number of
// processes may at once, unless one of them asks to be alone: the later gets [ErrLocked].
// It may also return [ErrUnreachable]. A backup is gathered under the folder scratch, or the system's temporary one.
func OpenDatabase(ctx context.Context, d *Database, scratch string, alone bool) (*Archive, error) {
	a := &Archive{dir: scratch, database: d}
	if err := a.openDatabase(ctx, alone); err != nil {
		_ = a.Close() // The first error says more.
		return nil, fmt.Errorf("open the archive in %s: %w", d, explain(err))
	}
	return a, nil
}

func (a *Archive) openDatabase(ctx context.Context, alone bool) (err error) {
	if err := a.database.checkSessions(ctx); err != nil {
		return err
	}
	a.readers, a.writer = a.database.pool(alone), a.database.pool(alone)
	a.store = fileTable{a.readers}
	if alone {
		if a.reserved, err = reserveDatabase(ctx, a.readers); err != nil {
			return err
		}
	}
	if err := migratePostgres(ctx, a.writer); err != nil {
		return err
	}
	return a.change(ctx, func(_ *sql.Tx, s *state) error {
		s.id = cmp.Or(s.id, uuid.NewString())
		a.id = s.id
		return nil
	})
}

// explain says what to do about the usual failures to open a database.
func explain(err error) error {
	refusal, answered := errors.AsType[*pgconn.PgError](err)
	_, silent := errors.AsType[net.Error](err)
	_, mistrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case mistrusted:
		return fmt.Errorf("%w: give the host as its certificate names it, and its authority's file as sslrootcert", err)
	case !answered && errors.Is(err, pgconn.ErrStandbyConnection):
		return fmt.Errorf("%w: %w: it is a standby, and the archive needs the primary", ErrUnreachable, err)
	case !answered && (silent || pgconn.SafeToRetry(err) || errors.Is(err, io.ErrUnexpectedEOF)):
		return fmt.Errorf("%w: %w", ErrUnreachable, err)
	case !answered:
		return err
	case strings.HasPrefix(refusal.Code, "57"), strings.HasPrefix(refusal.Code, "53"), refusal.Code == "25006":
		return fmt.Errorf("%w: %w", ErrUnreachable, refusal) // It is starting, stopping, full or read-only.
	case refusal.Code == "28P01":
		return fmt.Errorf("%w: give the right password in ROUNDHOUSE_ARCHIVE_PASSWORD, or in the file that ROUNDHOUSE_ARCHIVE_PASSWORD_FILE names", refusal)
	case refusal.Code == "3D000":
		return fmt.Errorf("%w: create it first, with this user as its owner", refusal)
	case refusal.Code == "42501":
		return fmt.Errorf("%w: make this user the owner of the database, or of a schema in it called %s", refusal, postgresSchema)
	}
	return refusal
}

func migratePostgres(ctx context.Context, db *sql.DB) error {
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // It does nothing after a commit.
	if _, err := tx.ExecContext(ctx, "SELECT pg_advisory_xact_lock(?)", migrationLock); err != nil {
		return err
	}
	var encoding string
	var hasSchema, hasTables bool
	err = tx.QueryRowContext(ctx, `SELECT current_setting('server_encoding'), EXISTS (SELECT FROM pg_namespace WHERE nspname = ?1),
		EXISTS (SELECT FROM pg_tables WHERE schemaname = ?1 AND tablename = 'format')`, postgresSchema).Scan(&encoding, &hasSchema, &hasTables)
	switch {
	case err != nil:
		return err
	case encoding != "UTF8" && encoding != "SQL_ASCII":
		return fmt.Errorf("its encoding is %s, which cannot hold every player's text: create it with ENCODING 'UTF8'", encoding)
	case hasTables:
		version, err := one(ctx, tx, column[int], "SELECT version FROM format")
		if err != nil {
			return err
		}
		return checkVersion(version, formatVersion)
	}
	steps := schemaPostgres3
	if !hasSchema { // IF NOT EXISTS would need the right to create one all the same.
		steps = "CREATE SCHEMA " + postgresSchema + ";\n" + steps
	}
	if _, err := tx.ExecContext(ctx, steps); err != nil {
		return err
	}
	return tx.Commit()
}
