package command

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Profiles looks up lifetime records. A cluster.ProfileStore does.
type Profiles interface {
	Profile(ctx context.Context, id uuid.UUID) (stats.Profile, error)
	ProfileByName(ctx context.Context, name string) (stats.Profile, bool, error)
}

// Stats returns /stats [player]. Change its Usage to offer it under other words too.
// Titles has what players call each game, by its name. Nearby, which may be nil,
// lists the names to suggest.
// With a game it shows that one's totals in full, in place of each game's.
func Stats[P Player](profiles Profiles, game string, titles map[string]string, nearby func(P) []string) Command[P] {
	c := Command[P]{
		Usage:      "stats [player]",
		Help:       func(cfg *config.Config) text.Template { return statsMessagesKey.In(cfg).Help },
		Background: true,
		Run: func(ctx context.Context, call *Call[P]) error {
			name := call.Arg("player")
			profile, found, err := LookUp(ctx, profiles, call.Player, name)
			switch {
			case err != nil:
				return fmt.Errorf("read a profile: %w", err)
			case found:
				call.Reply(describe(call.Config, profile, game, titles))
			default:
				call.Reply(statsMessagesKey.In(call.Config).UnknownPlayer.With("player", name))
			}
			return nil
		},
	}
	if nearby != nil {
		c.Suggest = func(p P, _ string) []string { return nearby(p) }
	}
	return c
}

// LookUp returns the profile of the player with a name, or with none the asker's own.
func LookUp(ctx context.Context, profiles Profiles, asker Player, name string) (stats.Profile, bool, error) {
	self := asker.Profile()
	if name != "" && !strings.EqualFold(name, self.Name) {
		return profiles.ProfileByName(ctx, name)
	}
	profile, err := profiles.Profile(ctx, self.ID)
	profile.Name = self.Name
	return profile, true, err
}

func describe(cfg *config.Config, p stats.Profile, only string, titles map[string]string) text.Text {
	say := statsMessagesKey.In(cfg)
	lines := []text.Text{
		say.Title.With("player", p.Name, "rank", chat.RankText(cfg, p.Level()), "level", p.Level(), "experience", p.Experience),
		say.Total.With(figures(p.Total)...),
	}
	games := slices.Sorted(maps.Keys(p.Games))
	if only != "" {
		games = []string{only}
	}
	for _, game := range games {
		title, known := titles[game]
		if !known {
			title = game
		}
		lines = append(lines, say.Game.With(append(figures(p.Games[game]), "game", title)...))
	}
	if only != "" {
		lines = append(lines, say.Detail.With(figures(p.Games[only])...))
	}
	var out text.Text
	for _, line := range lines {
		if len(out) > 0 && len(line) > 0 {
			out = text.Join(out, text.Plain("\n"))
		}
		out = text.Join(out, line)
	}
	return out
}

func figures(t stats.Totals) []any {
	return []any{
		"rounds", t.Rounds, "wins", t.Wins, "kills", t.Kills, "deaths", t.Deaths, "kd", t.KD(),
		"dealt", math.Round(t.DamageDealt*10) / 10, "taken", math.Round(t.DamageTaken*10) / 10,
		"score", t.Score, "objectives", t.Objectives,
	}
}
