package archive

import (
	"context"
	"database/sql/driver"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/stdlib"
)

// statementTimeout bounds a statement whose caller sets no deadline, so that a server that has vanished is noticed.
const statementTimeout = 30 * time.Second

// postgresConnector makes connections that take the queries that were written for SQLite.
type postgresConnector struct{ driver.Connector }

// Connect implements driver.Connector.
func (c postgresConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return postgresConn{conn.(*stdlib.Conn)}, nil
}

type postgresConn struct{ *stdlib.Conn }

// ExecContext implements driver.ExecerContext.
func (c postgresConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	ctx, cancel := bounded(ctx)
	defer cancel()
	return c.Conn.ExecContext(ctx, renumber(query), asTexts(args))
}

// QueryContext implements driver.QueryerContext.
func (c postgresConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	ctx, cancel := bounded(ctx)
	rows, err := c.Conn.QueryContext(ctx, renumber(query), asTexts(args))
	if err != nil {
		cancel()
		return nil, err
	}
	return boundedRows{rows, cancel}, nil
}

// ResetSession implements driver.SessionResetter. It may ping the server.
func (c postgresConn) ResetSession(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	return c.Conn.ResetSession(ctx)
}

type boundedRows struct {
	driver.Rows
	cancel context.CancelFunc
}

// Close implements driver.Rows.
func (r boundedRows) Close() error {
	defer r.cancel()
	return r.Rows.Close()
}

func bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, has := ctx.Deadline(); has {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, statementTimeout)
}

var placeholder = regexp.MustCompile(`\?\d*`)

// renumber turns ? and ?2 into $1 and $2. No query mixes the two, or has a question mark of another kind.
func renumber(query string) string {
	n := 0
	return placeholder.ReplaceAllStringFunc(query, func(mark string) string {
		if n++; mark == "?" {
			return "$" + strconv.Itoa(n)
		}
		return "$" + mark[1:]
	})
}

func asTexts(args []driver.NamedValue) []driver.NamedValue {
	for i, arg := range args {
		if s, ok := arg.Value.(string); ok {
			args[i].Value = asText(s)
		}
	}
	return args
}

// asText replaces what PostgreSQL refuses in text. A result that it refused would hold up
// all the others, and a search for such a name should find nobody.
func asText(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}
