package config

import (
	"reflect"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/spelling"
)

// OtherGames is given to [Load] among the sections. The file may then have keys
// under games and messages for games that this program lacks. They are left
// unread, and [Config.Unread] lists them. A key that looks like a slip for one of
// this program's, or is one of the aliases of its games, is still an error.
func OtherGames(aliases ...string) Section { return &otherGames{aliases} }

type otherGames struct{ aliases []string }

func (*otherGames) Path() string         { return "" }
func (*otherGames) fresh() reflect.Value { return reflect.Value{} }
func (*otherGames) help() string         { return "" }

// Unread lists the sections that [OtherGames] let pass, each with its line.
func (c *Config) Unread() Errors { return c.unread.in(c.file) }

// foreign reports whether an unknown key at p is taken for another program's game, and notes it if so.
func (d *decoder) foreign(p *place, path string, e entry) bool {
	if d.others == nil || path != "games" && path != "messages" || e.value.kind != mapNode && e.value.kind != nullNode {
		return false
	}
	// A game's messages go with its settings, whatever they are near to.
	vouched := path == "messages" && (d.root.under("games").under(e.key) != nil || slices.ContainsFunc(d.unread, func(u Error) bool { return u.Path == "games."+e.key }))
	_, alias := among(e.key, d.others.aliases)
	if !vouched && (alias || p.pathTo(e.key) != "" || slices.ContainsFunc(p.names(), func(name string) bool { return slip(e.key, name) })) {
		return false
	}
	d.unread.add(e.line, join(path, e.key), "not checked, since this program has no game %s; check the file with the program that has it", quote(e.key))
	return true
}

// under returns the value of a key, or nil.
func (n *node) under(key string) *node {
	if n != nil {
		if i := slices.IndexFunc(n.entries, func(e entry) bool { return e.key == key }); i >= 0 {
			return n.entries[i].value
		}
	}
	return nil
}

// slip reports whether word is name misspelt or cut short. It is stricter than
// [Nearest], since slender-duos may well be a game of its own.
func slip(word, name string) bool {
	word, name = fold(word), fold(name)
	return spelling.Distance(word, name) <= min(len(name)/3, 2) || len(word) >= 4 && strings.HasPrefix(name, word)
}
