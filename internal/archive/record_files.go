package archive

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/goccy/go-yaml"
)

// recordsDir has a folder for each kind and a file for each record, under the YAML type.
// Several files cannot be replaced at once, so a change is committed to the index, which
// lists the files that are behind it until they have been written. A file is JSON, which
// is YAML too, so that a value comes back exactly as it was put.
const recordsDir = "records"

// recordPath is named by a digest, since a key may hold any character.
func (f *flatFiles) recordPath(kind, key string) string {
	digest := sha256.Sum256([]byte(key))
	return filepath.Join(f.dir, recordsDir, kind, fmt.Sprintf("%x.yml", digest[:16]))
}

// fileRecords brings the records' files up to date.
func (a *Archive) fileRecords(ctx context.Context) error {
	if a.files == nil {
		return nil
	}
	ctx = context.WithoutCancel(ctx)
	return a.change(ctx, func(tx *sql.Tx, _ *state) error { return a.files.writeUnfiled(ctx, tx) })
}

// executor is a database or a transaction that can be written.
type executor interface {
	querier
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

func (f *flatFiles) writeUnfiled(ctx context.Context, db executor) error {
	behind, err := collect(ctx, db, func(r *Record) []any { return []any{&r.Kind, &r.Key} }, "SELECT kind, key FROM unfiled")
	if err != nil || len(behind) == 0 {
		return err
	}
	for _, r := range behind {
		found, err := selectRecords(ctx, db, "kind = ? AND key = ?", r.Kind, r.Key)
		if err != nil {
			return err
		}
		path := f.recordPath(r.Kind, r.Key)
		if len(found) == 0 {
			err = errors.Join(unlessMissing(os.Remove(path)), unlessMissing(os.Remove(path+".partial")))
		} else {
			err = writeRecord(path, found[0])
		}
		if err != nil {
			return err
		}
	}
	_, err = db.ExecContext(ctx, "DELETE FROM unfiled")
	return err
}

func writeRecord(path string, r Record) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return writeFile(path, append(text, '\n'))
}

func (f *flatFiles) recordFiles() ([]string, error) {
	names, err := fs.Glob(os.DirFS(f.dir), recordsDir+"/*/????????????????????????????????.yml")
	for i, name := range names {
		names[i] = f.path(name)
	}
	return names, err
}

// loadRecords adds every file to an empty index.
func (f *flatFiles) loadRecords(ctx context.Context, tx *sql.Tx) error {
	paths, err := f.recordFiles()
	if err != nil {
		return err
	}
	index := &RecordTx{ctx: ctx, tx: tx, now: time.Now()}
	for _, path := range paths {
		r, err := readRecord(path)
		if err == nil && path != f.recordPath(r.Kind, r.Key) {
			err = fmt.Errorf("it holds the %s record %q, which belongs in %s", r.Kind, r.Key, f.recordPath(r.Kind, r.Key))
		}
		if err == nil {
			err = index.Put(r)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func readRecord(path string) (r Record, err error) {
	data, err := os.ReadFile(path)
	if err == nil && !json.Valid(data) { // An owner has edited it.
		data, err = yaml.YAMLToJSON(data)
	}
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	return r, err
}

func (f *flatFiles) removeRecordFiles() error {
	paths, err := f.recordFiles()
	if err != nil {
		return err
	}
	for _, path := range paths {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	kinds, err := os.ReadDir(f.path(recordsDir))
	for _, kind := range kinds {
		if kind.IsDir() {
			_ = os.Remove(filepath.Join(f.dir, recordsDir, kind.Name())) // A folder stays if it holds anything else.
		}
	}
	_ = os.Remove(f.path(recordsDir))
	return unlessMissing(err)
}
