package archive

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
)

// actionsFile is the moderation log: a header, then one JSON document a line.
// SQLite and YAML both use it as it is, so a change of type has nothing to convert.
const actionsFile = "moderation.jsonl"

const actionsVersion = 1

type actionsHeader struct {
	Version int `json:"version"`
}

// ReadActions gives each entry of the moderation log to read, oldest first. It
// drops a last line that a crash cut short, which was never confirmed.
func (a *Archive) ReadActions(read func(entry []byte) error) error {
	if a.Shared() {
		a.logging.Lock()
		defer a.logging.Unlock()
		a.lastAction = actionRow{}
		return readActionTable(context.Background(), a.readers, &a.lastAction, read)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return readActionFile(a.dir, read)
}

func readActionFile(dir string, read func(entry []byte) error) error {
	path := filepath.Join(dir, actionsFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	number, offset := 0, 0
	for line := range bytes.Lines(data) {
		whole := bytes.HasSuffix(line, []byte("\n"))
		switch number++; {
		case number == 1:
			var h actionsHeader
			if err = json.Unmarshal(line, &h); err == nil {
				err = checkVersion(h.Version, actionsVersion)
			}
		case !whole && !json.Valid(line):
			return os.Truncate(path, int64(offset))
		case len(bytes.TrimSpace(line)) > 0:
			err = read(line)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", path, number, err)
		}
		if offset += len(line); !whole {
			return appendTo(path, []byte("\n"))
		}
	}
	return nil
}

// AddAction appends entries to the moderation log. They are on disk on return.
// It returns [fs.ErrExist], and adds none, if [Archive.ReadNewActions] has any to give, or a loss to report.
func (a *Archive) AddAction(entries ...any) error {
	var lines bytes.Buffer
	for _, entry := range entries {
		if err := json.NewEncoder(&lines).Encode(entry); err != nil {
			return err
		}
	}
	if a.Shared() {
		return a.addActionRows(context.Background(), lines.Bytes())
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return appendActions(a.dir, lines.Bytes())
}

func appendActions(dir string, lines []byte) error {
	path := filepath.Join(dir, actionsFile)
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		header := func(w io.Writer) error { return json.NewEncoder(w).Encode(actionsHeader{actionsVersion}) }
		if err := atomicfile.Write(path, 0o640, header); err != nil {
			return err
		}
	}
	return appendTo(path, lines)
}

// appendTo adds all of data to a file, or none of it.
func appendTo(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	if err != nil {
		return errors.Join(err, file.Truncate(end))
	}
	return nil
}
