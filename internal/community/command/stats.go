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
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/rating"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Profiles looks up lifetime records. A cluster.ProfileStore does.
type Profiles interface {
	Profile(ctx context.Context, id uuid.UUID) (stats.Profile, error)
	ProfileByName(ctx context.Context, name string) (stats.Profile, bool, error)
}

// Stats returns /stats [player]. Change its Usage to offer it under other words too.
// Nearby, which may be nil, lists the names to suggest.
// With a game it shows that one's totals in full, in place of each game's.
func Stats[P Player](profiles Profiles, game string, games catalog.Games, nearby func(P) []string) Command[P] {
	c := Command[P]{
		Usage:      "stats [player]",
		Permission: permission.Stats,
		Help:       func(cfg *config.Config) text.Template { return statsMessagesKey.In(cfg).Help },
		Background: true,
		Run: func(ctx context.Context, call *Call[P]) error {
			name := call.Arg("player")
			profile, found, err := LookUp(ctx, profiles, call.Player, name)
			switch {
			case err != nil:
				return fmt.Errorf("read a profile: %w", err)
			case found:
				call.Reply(describe(call.Config, profile, game, games))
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

func describe(cfg *config.Config, p stats.Profile, only string, described catalog.Games) text.Text {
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
		g, _ := described.Named(game)
		line := say.Game.With(append(figures(p.Games[game]), "game", described.Title(game))...)
		lines = append(lines, text.Join(line, OwnStats(cfg, g, p.Games[game].Stats)))
	}
	if only != "" {
		lines = append(lines, say.Detail.With(figures(p.Games[only])...))
	}
	for _, queue := range slices.Sorted(maps.Keys(p.Ratings)) {
		if game, _ := stats.SplitQueue(queue); only == "" || game == only {
			lines = append(lines, rating.StatsLine(cfg, described.Title(queue), p.Ratings[queue]))
		}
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

// OwnStats returns figures of a game's own, to follow others in a line: in the
// game's order, and then any that it no longer describes.
func OwnStats(cfg *config.Config, game catalog.Game, figures map[string]int) (line text.Text) {
	names := game.StatNames()
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, name := range names {
		if n, counted := figures[name]; counted {
			line = text.Join(line, statsMessagesKey.In(cfg).OwnStat.With("stat", game.StatTitle(name), "value", n))
		}
	}
	return line
}

func figures(t stats.Totals) []any {
	return []any{
		"rounds", t.Rounds, "wins", t.Wins, "kills", t.Kills, "deaths", t.Deaths, "kd", t.KD(),
		"dealt", math.Round(t.DamageDealt*10) / 10, "taken", math.Round(t.DamageTaken*10) / 10,
		"score", t.Score, "objectives", t.Objectives,
	}
}
