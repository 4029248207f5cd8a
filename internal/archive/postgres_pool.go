package archive

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// Each of an api's two pools has up to this many connections.
const postgresConnections = 4

// pool returns connections that are made as they are needed. Unless alone, each holds a share of useLock.
func (d *Database) pool(alone bool) *sql.DB {
	db := sql.OpenDB(postgresConnector{stdlib.GetConnector(*d.config,
		stdlib.OptionBeforeConnect(d.givePassword),
		stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
			// PgBouncer refuses these as parameters of the connection, or else drops them.
			_, err := conn.Exec(ctx, fmt.Sprintf("SET search_path = %s; SET idle_in_transaction_session_timeout = %d",
				postgresSchema, abandonedAfter.Milliseconds()))
			if err == nil && !alone {
				err = shareDatabase(ctx, conn)
			}
			if err != nil {
				_ = conn.Close(ctx) // The first error says more.
			}
			return err
		}),
	)})
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	return db
}

func (d *Database) givePassword(_ context.Context, c *pgx.ConnConfig) error {
	password, err := d.password()
	c.Password = cmp.Or(password, c.Password)
	return err
}

// checkSessions refuses a pooler that gives two connections one session, which would share its settings and locks.
func (d *Database) checkSessions(ctx context.Context) error {
	ctx, cancel := bounded(ctx)
	defer cancel()
	config := d.config.Copy()
	if err := d.givePassword(ctx, config); err != nil {
		return err
	}
	var sessions [2]int
	for i := range sessions {
		conn, err := pgx.ConnectConfig(ctx, config)
		if err != nil {
			return err
		}
		defer conn.Close(ctx)
		if err := conn.QueryRow(ctx, "SELECT pg_backend_pid()", pgx.QueryExecModeExec).Scan(&sessions[i]); err != nil {
			return err
		}
	}
	if sessions[0] == sessions[1] {
		return errors.New("its pooler shares sessions between connections: connect to the server itself, or set pool_mode = session")
	}
	return nil
}
