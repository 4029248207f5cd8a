package gametest

import (
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Screen is what a player's client has been shown since it connected. Lists are oldest first.
type Screen struct {
	Chat              []string
	Titles, Subtitles []text.Text
	Action            string // the action bar
	Bars              []Bar
	Sidebar           []string
	Sounds            []sound.Sound
	Clouds            []particle.Particle
	Blasts            int
	Teleports         int
	Window            []item.Stack // the slots of the open chest or menu, then the player's own; nil with none open
	Spectating        bool

	window  int32
	seen    map[int32]*Sight
	teams   map[string]*mc.TeamAdd
	members map[string]string
	located map[uuid.UUID]geom.Pos
}

// Bar is a boss bar.
type Bar struct {
	Title    string
	Progress float64
	id       uuid.UUID
}

// Sight is how a player looks to another.
type Sight struct {
	Kind    entity.Type
	Held    item.Type
	Glowing bool
	Color   text.Color // of the outline and the name
	NameTag bool
	id      uuid.UUID
}

// Read reports whether a line of the chat contains some text.
func (s *Screen) Read(part string) bool {
	return slices.ContainsFunc(s.Chat, func(line string) bool { return strings.Contains(line, part) })
}

// Sees returns how another player looks, and whether they are in view at all.
func (s *Screen) Sees(other *Player) (Sight, bool) {
	for _, seen := range s.seen {
		if seen.id == other.id {
			sight, team := *seen, s.teams[s.members[other.name]]
			sight.Color, sight.NameTag = team.Color, !team.HideNames
			return sight, true
		}
	}
	return Sight{}, false
}

// InView returns how many things of a kind are in view.
func (s *Screen) InView(kind entity.Type) (n int) {
	for _, seen := range s.seen {
		if seen.Kind == kind {
			n++
		}
	}
	return n
}

// Located returns where the locator bar has another player, and whether it has them.
func (s *Screen) Located(other *Player) (geom.Pos, bool) {
	pos, ok := s.located[other.id]
	return pos, ok
}

// client is the end of a player's connection.
type client struct{ *Player }

func (c client) Send(out *mc.Outgoing) {
	if _, chunk := out.Packet().(*mc.Chunk); chunk {
		return
	}
	out.Frames(mc.Format{Version: mc.Versions()[0]}) // what cannot be encoded panics here, as it would in a shard
	c.feel(out.Packet())
	c.watch(out.Packet())
	c.show(out.Packet())
}

// feel follows what happens to the client's own body.
func (c client) feel(packet mc.Packet) {
	switch p := packet.(type) {
	case *mc.JoinGame:
		c.Screen = Screen{
			Spectating: p.Mode == mc.Spectator,
			seen:       map[int32]*Sight{}, teams: map[string]*mc.TeamAdd{}, members: map[string]string{}, located: map[uuid.UUID]geom.Pos{},
		}
	case *mc.Respawn:
		clear(c.seen)
		c.Spectating = p.Mode == mc.Spectator
	case *mc.AwaitChunks:
		c.send(mc.Loaded{})
	case *mc.SetMode:
		c.Spectating = p.Mode == mc.Spectator
	case *mc.Teleport:
		c.Teleports++
		c.body = physics.Body{Pos: p.To.Vec, Width: 0.6, Height: 1.8}
		if !p.KeepView {
			c.keys.Yaw, c.pitch = p.To.Yaw, p.To.Pitch
		}
		c.send(mc.ConfirmTeleport{ID: p.ID})
	case *mc.Velocity:
		if c.seen[p.Entity] == nil {
			c.body.Vel = p.Velocity
		}
	case *mc.Explosion:
		c.Blasts++
		c.body.Vel = c.body.Vel.Add(p.Knockback)
	}
}

// watch follows the others.
func (s *Screen) watch(packet mc.Packet) {
	switch p := packet.(type) {
	case *mc.SpawnEntity:
		s.seen[p.Entity] = &Sight{Kind: p.Type, id: p.UUID}
	case *mc.RemoveEntities:
		for _, id := range p.Entities {
			delete(s.seen, id)
		}
	case *mc.EntityData:
		for _, value := range p.Values {
			if flags, ok := value.Value.(mc.EntityFlags); ok && s.seen[p.Entity] != nil {
				s.seen[p.Entity].Glowing = flags&mc.FlagGlowing != 0
			}
		}
	case *mc.Equipment:
		for _, worn := range p.Items {
			if worn.Slot == mc.MainHand {
				s.seen[p.Entity].Held = worn.Stack.Type
			}
		}
	case *mc.TeamAdd:
		s.teams[p.Name] = p
	case *mc.TeamJoin:
		for _, name := range p.Members {
			s.members[name] = p.Name
		}
	case *mc.Waypoint:
		if s.located[p.ID] = p.Pos; p.Op == mc.WaypointUntrack {
			delete(s.located, p.ID)
		}
	}
}

// show follows the text, sounds and windows.
func (s *Screen) show(packet mc.Packet) {
	bar := func(id uuid.UUID) int { return slices.IndexFunc(s.Bars, func(b Bar) bool { return b.id == id }) }
	switch p := packet.(type) {
	case *mc.Chat:
		s.Chat = append(s.Chat, p.Text.String())
	case *mc.Title:
		s.Titles, s.Subtitles = append(s.Titles, p.Title), append(s.Subtitles, p.Subtitle)
	case *mc.ActionBar:
		s.Action = p.Text.String()
	case *mc.Sound:
		s.Sounds = append(s.Sounds, p.Sound)
	case *mc.Particles:
		s.Clouds = append(s.Clouds, p.Particle)
	case *mc.BossBarAdd:
		s.Bars = append(s.Bars, Bar{p.Title.String(), p.Progress, p.ID})
	case *mc.BossBarTitle:
		s.Bars[bar(p.ID)].Title = p.Title.String()
	case *mc.BossBarProgress:
		s.Bars[bar(p.ID)].Progress = p.Progress
	case *mc.BossBarRemove:
		s.Bars = slices.Delete(s.Bars, bar(p.ID), bar(p.ID)+1)
	case *mc.SidebarLine:
		if p.Index == len(s.Sidebar) {
			s.Sidebar = append(s.Sidebar, "")
		}
		s.Sidebar[p.Index] = p.Text.String()
	case *mc.SidebarClear:
		s.Sidebar = s.Sidebar[:min(p.Index, len(s.Sidebar))]
	case *mc.SidebarHide:
		s.Sidebar = nil
	case *mc.OpenWindow:
		s.window = p.Window
	case *mc.CloseWindow:
		s.window, s.Window = 0, nil
	case *mc.WindowItems:
		if p.Window != 0 {
			s.Window = p.Slots
		}
	}
}
