package bot

import (
	"maps"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func (c *client) onObjective(r *wire.Reader) {
	const create, remove = 0, 1
	name := r.Str()
	switch r.Index("objective action", 3) {
	case remove:
		delete(c.objectives, name)
		if c.sidebar == name {
			c.sidebar = ""
		}
		return
	case create:
		if c.objectives[name] != nil {
			wire.Failf("objective %q is created twice", name)
		}
		c.objectives[name] = &objective{scores: map[string]score{}}
	}
	if title, o := c.release.Text(r), c.objectives[name]; o != nil {
		o.title = title
	}
	r.Index("render type", 2)
	c.numberFormat(r)
}

func (c *client) numberFormat(r *wire.Reader) {
	if !r.Bool() {
		return
	}
	const styled, fixed = 1, 2
	switch r.Index("number format", 3) {
	case styled:
		r.NBT()
	case fixed:
		c.release.Text(r)
	}
}

func (c *client) onDisplayObjective(r *wire.Reader) {
	const sidebar = 1
	if slot, name := r.Index("display slot", 19), r.Str(); slot == sidebar {
		if c.sidebar = ""; c.objectives[name] != nil {
			c.sidebar = name
		}
	}
}

func (c *client) onScore(r *wire.Reader) {
	holder, o := r.Str(), c.objectives[r.Str()]
	s := score{value: r.VarInt(), display: text.Plain(holder)}
	if r.Bool() {
		s.display = c.release.Text(r)
	}
	c.numberFormat(r)
	if o != nil {
		o.scores[holder] = s
	}
}

func (c *client) onResetScore(r *wire.Reader) {
	holder, only := r.Str(), ""
	if r.Bool() {
		only = r.Str()
	}
	for name, o := range c.objectives {
		if only == "" || only == name {
			delete(o.scores, holder)
		}
	}
}

func (c *client) onTeam(r *wire.Reader) {
	const create, remove, change, join, leave = 0, 1, 2, 3, 4
	team, action := r.Str(), r.Index("team action", 5)
	_, known := c.teams[team]
	known = known || action == create
	if action == create || action == change {
		if color := c.teamOptions(r); known {
			c.teams[team] = color
		}
	}
	if action == remove {
		delete(c.teams, team)
		maps.DeleteFunc(c.teamOf, func(_, on string) bool { return on == team })
	}
	if action != create && action != join && action != leave {
		return
	}
	for range r.Count() {
		switch member := r.Str(); {
		case !known:
		case action != leave:
			c.teamOf[member] = team
		case c.teamOf[member] != team:
			wire.Failf("%s is removed from the team %q but is not on it", member, team)
		default:
			delete(c.teamOf, member)
		}
	}
}

func (c *client) teamOptions(r *wire.Reader) (color text.Color) {
	rules := func() {
		for range 2 { // name tags, collisions
			if c.version < release.V1_21_5 {
				r.Limited("team rule", 40)
			} else {
				r.Index("team rule", 4)
			}
		}
	}
	affixes := func() { c.release.Text(r); c.release.Text(r) }

	c.release.Text(r)
	if c.version < release.V26_2 {
		r.Byte() // flags
		rules()
		color = release.TeamColor(r.Index("team colour", 22))
		affixes()
		return color
	}
	affixes()
	rules()
	if r.Bool() {
		color = release.TeamColor(r.Index("team colour", 16))
	}
	r.Byte() // flags
	return color
}
