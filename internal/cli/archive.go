package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/roundhouse-mc/roundhouse/internal/api"
	"github.com/roundhouse-mc/roundhouse/internal/archive"
)

const archivePasswordVariable = "ROUNDHOUSE_ARCHIVE_PASSWORD"

type archiveFlag struct {
	Archive string `placeholder:"URL" help:"Keep the archive in PostgreSQL, where any number of apis share it: postgres://user@host:port/database."`
}

func parseDatabase(url string) (*archive.Database, error) {
	return archive.ParseDatabase(url, func() (string, error) { return secretFrom(archivePasswordVariable) })
}

// locate tells the program where its archive is, and returns the database, or nil for the data folder.
func (f archiveFlag) locate(ctx context.Context, p *program, data string) (*archive.Database, error) {
	if f.Archive == "" {
		p.data = data
		return nil, nil
	}
	database, err := parseDatabase(f.Archive)
	if err != nil {
		return nil, fmt.Errorf("--archive: %w", err)
	}
	switch maps, err := api.StoredMaps(ctx, database); {
	case err == nil:
		p.databaseMaps = &maps
	case p.alone || !errors.Is(err, archive.ErrUnreachable) && !errors.Is(err, archive.ErrLocked): // For those, an api waits.
		return nil, explainLocked(err)
	}
	return database, nil
}

func explainLocked(err error) error {
	if errors.Is(err, archive.ErrLocked) {
		return fmt.Errorf("%w: stop every api and every roundhouse up that uses it", err)
	}
	return err
}

type archiveCommand struct {
	Move moveCommand `cmd:"" help:"Copy a whole archive into PostgreSQL, or out of it. The original is left as it is."`
}

type moveCommand struct {
	From    string `arg:"" help:"A data folder, or postgres://user@host:port/database."`
	To      string `arg:"" help:"The same."`
	Replace bool   `env:"-" help:"Replace what the destination holds. A folder's archive is kept under another name; a database's is lost."`
}

func (c *moveCommand) Run(ctx context.Context, p *program) error {
	from, err := parsePlace(c.From)
	if err != nil {
		return fmt.Errorf("the archive to move: %w", err)
	}
	to, err := parsePlace(c.To)
	if err != nil {
		return fmt.Errorf("the destination: %w", err)
	}
	moved, err := archive.Move(ctx, from, to, c.Replace)
	switch {
	case errors.Is(err, archive.ErrNotEmpty):
		return fmt.Errorf("%w; nothing was changed: choose an empty destination, or add --replace", err)
	case err != nil:
		return explainLocked(err)
	case moved.Already:
		p.say("%s holds this archive already (%s).", to, moved)
		return nil
	case moved.SetAside != "":
		p.say("What %s held is now in %s.", to, moved.SetAside)
	}
	p.say("Copied the archive to %s, and checked the copy (%s).", to, moved)
	p.say("%s is as it was. Delete it when you no longer need it: ctl erase does not reach it.", from)
	return nil
}

// parsePlace takes a URL, a data folder, or the folder "archive" of one.
func parsePlace(place string) (archive.Place, error) {
	if archive.IsDatabase(place) {
		database, err := parseDatabase(place)
		return archive.Place{Database: database}, err
	}
	dir, err := filepath.Abs(place)
	if !archive.InFolder(dir) {
		dir = filepath.Join(dir, "archive")
	}
	return archive.Place{Dir: dir}, err
}
