package view

import (
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Player is the simulation's side of a viewer.
type Player interface {
	Body
	Mode() Mode
	Status() Status
	Inventory() *inventory.Inventory
	// Window returns the id of the window that is open, 0 being the inventory, and a copy of its slots.
	Window() (id int32, slots []item.Stack)
}

// Viewer is a player: an entity to the others, with a screen of their own. What
// is on it is kept while they have no client.
type Viewer struct {
	*Entity
	self     Player
	profile  mc.Profile
	settings mc.Settings
	client   Client         // nil when offline, and also when nobody watches
	reader   reader         // the client, if it has a language
	language *text.Language // in which its screen was drawn

	sight sight
	shown shownSelf
	items shownItems
	hud   hud

	stampDue, handPredicted bool
	unseen                  bool // no other client is told of them
}

// AddViewer puts a player into the world, and into everyone's tab list or, if they are unseen, only their own.
func (w *World) AddViewer(id Identity, profile mc.Profile, self Player, unseen bool) *Viewer {
	v := &Viewer{Entity: w.Add(id, self), self: self, profile: profile, unseen: unseen}
	v.player = v
	w.scene.viewers, w.viewers = append(w.scene.viewers, v), append(w.viewers, v)
	v.list()
	v.joinTeam(team{})
	return v
}

// Unlist takes a player whose entity has been removed off the scene, for good.
func (v *Viewer) Unlist() {
	s := v.scene
	v.hud.unlisted = true
	s.viewers, v.world.viewers = without(s.viewers, v), without(v.world.viewers, v)
	if v.unseen {
		return
	}
	// Clients know team members by name, and disconnect if one leaves twice.
	if i := slices.IndexFunc(s.viewers, func(other *Viewer) bool { return other.profile.Name == v.profile.Name && !other.unseen }); i >= 0 {
		s.viewers[i].joinTeam(s.viewers[i].hud.team)
	} else {
		s.broadcast(&mc.TeamLeave{Name: v.hud.team.name(), Members: []string{v.profile.Name}})
	}
	if !slices.ContainsFunc(s.viewers, func(other *Viewer) bool { return other.UUID == v.UUID && !other.unseen }) {
		s.broadcast(&mc.PlayersRemove{IDs: []uuid.UUID{v.UUID}})
	}
}

// Connect gives the player a client, which may be nil, and takes it into their
// world. [Viewer.Teleport] and [Viewer.Load] must follow.
func (v *Viewer) Connect(client Client, settings mc.Settings) {
	v.client = client
	if v.reader, _ = client.(reader); v.reader != nil {
		v.language = v.reader.Language()
	}
	v.Configure(settings)
	v.send(&mc.JoinGame{Entity: v.ID, Dimension: v.world.dimension, Mode: v.mode(), ViewDistance: viewDistance})
	if client != nil {
		entries := make([]mc.ListEntry, 0, len(v.scene.viewers))
		for _, other := range v.scene.viewers {
			if v.knowsOf(other) {
				entries = append(entries, other.listEntry())
			}
		}
		v.send(&mc.PlayersAdd{Players: entries})
		v.showHUD()
	}
	v.startAfresh()
}

// Disconnect takes the player's client away.
func (v *Viewer) Disconnect() {
	v.client, v.reader = nil, nil
	v.forgetSight()
}

// Configure takes a client's settings.
func (v *Viewer) Configure(settings mc.Settings) {
	v.settings = settings
	v.set(mc.MetaSkinParts, settings.SkinParts)
	v.set(mc.MetaLeftHanded, settings.LeftHanded)
}

// ChangeWorld takes the player into another world. [Viewer.Teleport] and [Viewer.Load] must follow.
func (v *Viewer) ChangeWorld(w *World) {
	v.Remove()
	v.world.viewers = without(v.world.viewers, v)
	w.viewers = append(w.viewers, v)
	v.enter(w)
	v.send(&mc.Respawn{Dimension: w.dimension, Mode: v.mode()})
	v.startAfresh()
}

// startAfresh follows JoinGame or Respawn, after which a client knows nothing of its world or its body.
func (v *Viewer) startAfresh() {
	v.forgetSight()
	v.Locate()
	v.shown, v.items.stale = shownSelf{fresh: true, mode: v.mode()}, true
	v.send(abilities(v.mode(), v.self.Status().Frozen))
	v.send(&mc.DefaultSpawn{Dimension: v.world.dimension, Pos: v.body.Pos().Block()})
}

// Load has a client that has been put into a world wait for its chunks.
func (v *Viewer) Load() {
	v.send(&mc.SetTime{Sky: v.world.dimension.Sky})
	v.send(&mc.AwaitChunks{})
	v.ShowHeldSlot()
	v.send(&mc.Experience{Level: v.hud.level, Progress: v.hud.progress})
	v.changedMeta = append(v.changedMeta[:0], v.meta...)
}

func (v *Viewer) send(packet mc.Packet) {
	if v.client != nil {
		v.scene.out.Reset(packet)
		v.client.Send(&v.scene.out)
	}
}

func (v *Viewer) knowsOf(other *Viewer) bool { return other == v || !other.unseen }

// announce sends a packet about the player to all who know of them.
func (v *Viewer) announce(packet mc.Packet) {
	if v.unseen {
		v.send(packet)
	} else {
		v.scene.broadcast(packet)
	}
}

func (v *Viewer) listEntry() mc.ListEntry {
	return mc.ListEntry{Profile: v.profile, Mode: v.mode(), Listed: true, Display: v.hud.listName, Ping: v.hud.ping}
}

// list brings the player's entry in everyone's tab list up to date.
func (v *Viewer) list() {
	if !v.hud.unlisted {
		v.hud.listMode = v.mode()
		v.announce(&mc.PlayersAdd{Players: []mc.ListEntry{v.listEntry()}})
	}
}
