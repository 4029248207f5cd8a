package social

import (
	"context"
	"errors"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type observeMessages struct {
	NotPlaying text.Template
	Cannot     text.Template `doc:"For a match on other software, or on a shard of an older release."`
	Help       text.Template
}

var observeKey = config.Define("messages.observe", observeMessages{
	NotPlaying: "&c{player} is not in a match. &7Type &e/observe &7for those that there are.",
	Cannot:     "&cThe server of that match cannot hide a watcher.",
	Help:       "Watch any match unseen, or list them all",
})

// observeCommand is /spectate for staff.
func (s Service[P]) observeCommand() command.Command[P] {
	c := handle(permission.Observe, "observe [player]", nil, s.observe)
	c.Help = func(cfg *config.Config) text.Template { return observeKey.In(cfg).Help }
	c.Suggest, c.Yields = s.suggestPlayers, true
	return c
}

func (s Service[P]) observe(ctx context.Context, c *command.Call[P]) error {
	name, say := c.Arg("player"), observeKey.In(c.Config)
	if name == "" {
		return s.listMatches(ctx, c, "/observe", true)
	}
	other, err := s.Presence.Find(ctx, name)
	id := other.Match
	switch {
	case errors.Is(err, cluster.ErrOffline):
		id, err = s.findMatch(ctx, name)
	case err == nil && id == "":
		c.Reply(say.NotPlaying.With("player", other.Name))
		return nil
	}
	if err != nil {
		return err
	}
	m, live, err := s.Matches.Get(ctx, id)
	if err != nil {
		return err
	} else if !live || m.Shard == "" {
		return cluster.ErrNotPlaying
	}
	if _, able, err := s.Matches.Moment(ctx, m); err != nil {
		return err
	} else if !able {
		c.Reply(say.Cannot.With())
		return nil
	}
	return c.Player.Visit().Observe(ctx, id)
}
