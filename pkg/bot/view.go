package bot

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Mode is a game mode.
type Mode int

// The game modes.
const (
	Survival Mode = iota
	Creative
	Adventure
	Spectator
)

// View is what the player sees. A move to another server wipes all but its
// History, as it does on a vanilla client.
type View struct {
	History

	// Loaded is false while a loading screen shows.
	Loaded    bool
	Dimension string
	Mode      Mode
	Self      Entity
	Food      int
	Level     int
	// Inventory is numbered as the player's own window: armour from 5, the main
	// part from 9, the hotbar from 36, the off hand at 45.
	Inventory [46]item.Stack
	// Selected is the hotbar slot in hand, from 0 to 8.
	Selected int
	Cursor   item.Stack
	// Window is nil unless the server has opened one.
	Window *Window

	// Entities leaves out Self.
	Entities map[int32]*Entity
	// Players is everyone whom the client has been told of, for the tab list.
	Players              map[uuid.UUID]*Player
	TabHeader, TabFooter text.Text
	ActionBar            text.Text
	BossBars             map[uuid.UUID]*BossBar
	// Waypoints are the locator bar's, by UUID or name.
	Waypoints map[string]geom.Pos
	Border    Border
	// Commands lists the commands that the client offers, without the slash.
	Commands []string
	// ResourcePacks holds the URL of each that a server has sent. They outlast a move to another.
	ResourcePacks map[uuid.UUID]string

	release    *release.Release
	chunks     map[[2]int]*release.Chunk
	objectives map[string]*objective
	sidebar    string
	teams      map[string]text.Color
	teamOf     map[string]string
}

// History is what has happened since the login, oldest first. Each list keeps
// at least its last 256 entries, until Bot.Forget.
type History struct {
	// Joins counts the servers that the player has been on.
	Joins int
	// Teleports counts the times that a server has set the player's position.
	Teleports  int
	Chat       []text.Text
	Titles     []text.Text
	Subtitles  []text.Text
	Sounds     []sound.Sound
	Particles  []particle.Type
	Explosions []geom.Vec
}

func record[T any](log *[]T, entry T) {
	const kept = 256
	if len(*log) == 2*kept {
		*log = slices.Delete(*log, 0, kept)
	}
	*log = append(*log, entry)
}

// Entity is a player, a creature or a thing in the world.
type Entity struct {
	ID   int32
	UUID uuid.UUID
	Type entity.Type
	// Name is a player's name, or the plain text that an entity shows.
	Name     string
	At       geom.Location
	OnGround bool
	Health   float64
	// Held and Armor, from the feet up, are empty for Self: see View.Inventory.
	Held, OffHand item.Stack
	Armor         [4]item.Stack
	// Item is what a dropped, thrown or displayed item is.
	Item item.Stack
	// Effects holds each effect's level, from 1.
	Effects map[effect.Type]int

	Burning, Sneaking, Sprinting, Invisible, Glowing bool
	// Swings and Hurts count the animations seen.
	Swings, Hurts int

	pose        int // as the protocol numbers them
	glidesUntil int // the tick at which its last move has been drawn

	swimming, handRaised bool
	hooked               int32 // by a bobber, or 0
	totems               int   // that it was seen to use up
}

// Player is an entry of the tab list.
type Player struct {
	Name    string
	Display text.Text
	Mode    Mode
	Listed  bool
	Ping    time.Duration
	// Skin is the value of the profile's textures property.
	Skin string
}

// Window is an open container. Slots leaves out the player's inventory, whose
// main part and hotbar follow it in a click's numbering.
type Window struct {
	Title text.Text
	Slots []item.Stack
}

// BossBar is a bar at the top of the screen.
type BossBar struct {
	Title    text.Text
	Progress float64
}

// Border is the world border. Size is the width that it has or is heading for.
type Border struct {
	Center geom.Vec
	Size   float64
}

type objective struct {
	title  text.Text
	scores map[string]score
}

type score struct {
	value   int
	display text.Text
}

// Block returns the block at p, or air where no chunk is loaded.
func (v *View) Block(p geom.Pos) block.State {
	if c := v.chunkAt(p); c != nil {
		return v.release.BlockIn(c, p)
	}
	return block.Air
}

func (v *View) chunkAt(p geom.Pos) *release.Chunk { return v.chunks[[2]int{p.X >> 4, p.Z >> 4}] }

// Held returns the stack in the main hand.
func (v *View) Held() item.Stack { return v.Inventory[hotbarSlot+v.Selected] }

// Nearby returns the entity of the player with that name, or nil if it is not
// in sight.
func (v *View) Nearby(name string) *Entity {
	for _, e := range v.Entities {
		if v.Players[e.UUID] != nil && e.Name == name {
			return e
		}
	}
	return nil
}

// Heard reports whether a line of chat contains s.
func (v *View) Heard(s string) bool {
	return slices.ContainsFunc(v.Chat, func(line text.Text) bool { return strings.Contains(line.String(), s) })
}

// TeamColor returns the colour of a player's name and glow, if any.
func (v *View) TeamColor(name string) text.Color {
	if team, ok := v.teamOf[name]; ok {
		return v.teams[team]
	}
	return 0
}

// Sidebar returns the sidebar's title and its lines from the top, or nothing
// if none shows.
func (v *View) Sidebar() (title text.Text, lines []text.Text) {
	o := v.objectives[v.sidebar]
	if o == nil {
		return nil, nil
	}
	holders := slices.SortedFunc(maps.Keys(o.scores), func(a, b string) int {
		return cmp.Or(cmp.Compare(o.scores[b].value, o.scores[a].value), cmp.Compare(a, b))
	})
	for _, holder := range holders {
		if !strings.HasPrefix(holder, "#") && len(lines) < 15 {
			lines = append(lines, o.scores[holder].display)
		}
	}
	return o.title, lines
}
