// Package mapedit has a lobby's /map edit, which sends an admin to a shard's editor.
// Any goroutine but a tick's may run it.
package mapedit

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/maps/editor"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Admin is a player in a lobby.
type Admin interface {
	command.Player
	Visit() *cluster.Visit
}

// Command returns /map edit, for a lobby.
func Command[P Admin](current func() *config.Config, games *catalog.Catalog) command.Command[P] {
	names := func() []string { return append(games.Games().Names(), mapfile.Lobby) }
	return command.Command[P]{
		Usage: "map edit [game] [map]", Permission: permission.EditMaps, Background: true,
		Help: func(cfg *config.Config) text.Template { return editor.Section.In(cfg).HelpEdit },
		Suggest: func(_ P, argument string) (maps []string) {
			if argument == "game" {
				return names()
			}
			for _, game := range names() {
				maps = append(maps, mapsOf(current(), games.Games(), game)...)
			}
			slices.Sort(maps)
			return slices.Compact(maps)
		},
		Run: func(ctx context.Context, c *command.Call[P]) error {
			say, all := editor.Section.In(c.Config), games.Games()
			described, known := all.Find(c.Arg("game"))
			game, on := described.Name, described.Name
			if strings.EqualFold(c.Arg("game"), mapfile.Lobby) && len(all) > 0 {
				game, on, known = mapfile.Lobby, all[0].Name, true
			}
			if !known {
				c.Reply(say.WhichGame.With("games", strings.Join(names(), ", ")))
				return nil
			}
			switch maps, name := mapsOf(c.Config, all, game), strings.ToLower(c.Arg("map")); {
			case len(maps) == 0:
				c.Reply(say.NoMaps.With("game", game))
			case !slices.Contains(maps, name):
				c.Reply(say.WhichMap.With("game", game, "maps", strings.Join(maps, ", ")))
			default:
				return answer(c, c.Player.Visit().EditMap(ctx, on, game, name))
			}
			return nil
		},
	}
}

func answer[P Admin](c *command.Call[P], err error) error {
	switch say := editor.Section.In(c.Config); {
	case errors.Is(err, cluster.ErrNoSlot):
		c.Reply(say.NoRoom.With())
	case errors.Is(err, cluster.ErrInMatch), errors.Is(err, cluster.ErrPartyQueued):
		c.Reply(say.Busy.With())
	default:
		return err
	}
	return nil
}

// mapsOf lists a game's maps: the stored ones, those in this host's folder, and those that shards play.
func mapsOf(cfg *config.Config, all catalog.Games, game string) []string {
	described, _ := all.Named(game)
	maps := slices.Concat(mapfile.Names(cfg, game), described.Arenas)
	slices.Sort(maps)
	return slices.DeleteFunc(slices.Compact(maps), func(name string) bool { return name == mapfile.BuiltIn })
}
