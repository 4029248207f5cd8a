package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
	"github.com/roundhouse-mc/roundhouse/internal/cli/ctl"
)

type backupCommand struct {
	File string `arg:"" optional:"" help:"The .tar.gz file to write, which must not exist; - for standard output. Without it: roundhouse-DATE-TIME.tar.gz."`
}

func (c *backupCommand) Run(o *operator) error {
	if c.File == "-" {
		return o.explain(o.client.Backup(o.ctx, o.stdout))
	}
	file := cmp.Or(c.File, time.Now().UTC().Format("roundhouse-20060102-150405.tar.gz"))
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s exists, and was left alone: name another file", file)
	}
	if err := atomicfile.Write(file, 0o600, func(w io.Writer) error { return o.client.Backup(o.ctx, w) }); err != nil {
		return o.explain(err)
	}
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	return o.print(map[string]any{"file": file, "bytes": info.Size()}, fmt.Sprintf("Wrote %s (%d bytes).", file, info.Size()))
}

type eraseCommand struct {
	Player string `arg:"" help:"The player's name or UUID."`
	Yes    bool   `env:"-" help:"Go ahead. It cannot be undone."`
}

func (c *eraseCommand) Run(o *operator) error {
	if !c.Yes {
		p, err := o.client.Call(o.ctx, http.MethodGet, "players/"+url.PathEscape(c.Player), nil)
		if refusal, is := errors.AsType[*ctl.Refusal](err); is && refusal.Status == http.StatusNotFound {
			return fmt.Errorf("nothing was erased: %w; add --yes to erase what else may be kept of them, such as their address, friends or groups", err)
		} else if err != nil {
			return err
		}
		return fmt.Errorf("nothing was erased: %s is %s, at level %d, and erasing cannot be undone; add --yes to go ahead",
			p.Text("name"), p.Text("uuid"), p.Int("level"))
	}
	done, err := o.client.CallSlowly(o.ctx, http.MethodDelete, "admin/players/"+url.PathEscape(c.Player), nil)
	if err != nil {
		return o.explain(err)
	}
	who := done.Text("uuid")
	if name := done.Text("name"); name != "" {
		who = fmt.Sprintf("%s (%s)", name, who)
	}
	return o.print(done, fmt.Sprintf("Erased %s. Rounds made anonymous: %d.", who, done.Int("rounds")))
}
