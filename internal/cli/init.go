package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

type initCommand struct {
	File string `arg:"" optional:"" default:"config.yml" help:"The file to write, which must not exist (default: ${default}); - for standard output."`
}

func (c *initCommand) Run(p *program) error {
	text := config.Commented(p.sections()...)
	if c.File == "-" {
		p.say("%s", strings.TrimSuffix(text, "\n"))
		return nil
	}
	file, err := os.OpenFile(c.File, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and was left alone: name another file, or - to print the defaults", c.File)
	} else if err != nil {
		return err
	}
	schema := strings.TrimSuffix(c.File, filepath.Ext(c.File)) + ".schema.json"
	_, err = fmt.Fprintf(file, "# yaml-language-server: $schema=%s\n%s", filepath.Base(schema), text)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := os.WriteFile(schema, config.Schema(p.sections()...), 0o644); err != nil {
		return err
	}
	p.say("Wrote %s, and %s for editors.", c.File, schema)
	return nil
}
