package bot

import (
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	tickTime  = 50 * time.Millisecond
	maxBundle = 4096
)

// client is a Bot without its goroutines and its clock: packets and ticks go
// in, and packets come out.
type client struct {
	View
	session

	options      Options
	authenticate func(serverHash string) error
	in           *wire.In
	out          *wire.Out
	reader       wire.Reader
	scratch      wire.Fields
	version      release.Version
	state        release.State
	// registries are those in force; configuring are those still arriving.
	registries, configuring *release.Registries

	ticks      int
	requests   int
	completion map[int][]string // by request; nil until answered
	ended      error
}

// session is the unseen state that a move to another server wipes.
type session struct {
	level
	loading
	walker
	commandTree

	joined        bool
	viewRadius    int
	bundled       int // packets in the open bundle, plus one; 0 outside a bundle
	chatIndex     int
	soundCategory int // of the last sound
	window        int
	revisions     [2]int // of the inventory and of the open window
}

func newClient(rel *release.Release, o Options, in *wire.In, out *wire.Out) *client {
	c := &client{options: o, in: in, out: out, version: rel.Version, completion: map[int][]string{}}
	c.release, c.ResourcePacks = rel, map[uuid.UUID]string{}
	c.wipe()
	return c
}

func (c *client) wipe() {
	c.session = session{walker: newWalker()}
	c.View = View{
		History: c.History, ResourcePacks: c.ResourcePacks, release: c.release,
		Self:    Entity{UUID: c.Self.UUID, Name: c.Self.Name, Type: entity.Player},
		Players: map[uuid.UUID]*Player{}, BossBars: map[uuid.UUID]*BossBar{}, Waypoints: map[string]geom.Pos{},
		objectives: map[string]*objective{}, teams: map[string]text.Color{}, teamOf: map[string]string{},
	}
}

type handlers = map[string]func(*client, *wire.Reader)

// receive handles one packet, and returns why the connection must end.
func (c *client) receive(packet []byte) error {
	name, r := "", &c.reader
	r.Rest = packet
	err := wire.Try(func() {
		names := c.release.Clientbound[c.state]
		id := r.VarInt()
		if id < 0 || id >= len(names) {
			wire.Failf("unknown packet id %#x in the %v state", id, c.state)
		}
		name = names[id]
		c.handler(name)(c, r)
		r.End()
	})
	if err != nil {
		return &Fault{Packet: name, Reason: err.Error()}
	}
	return c.ended
}

func (c *client) handler(name string) func(*client, *wire.Reader) {
	if c.bundled > 0 && name != "bundle_delimiter" {
		if c.bundled++; c.bundled > maxBundle+1 {
			wire.Failf("bundle exceeds %d packets", maxBundle)
		}
	}
	var handle func(*client, *wire.Reader)
	switch c.state {
	case release.Login:
		handle = loginHandlers[name]
	case release.Configuration:
		handle = configurationHandlers[name]
	case release.Play:
		if handle = worldHandlers[name]; handle != nil && !c.joined {
			wire.Failf("world packet precedes login")
		}
		if handle == nil {
			handle = playHandlers[name]
		}
	}
	if handle == nil {
		wire.Failf("this client has no decoder for it")
	}
	return handle
}

// packet begins a serverbound packet, which must be sent before the next begins.
func (c *client) packet(name string) wire.Fields {
	id, ok := c.release.Serverbound[c.state][name]
	if !ok {
		panic(fmt.Sprintf("bot: no packet %s in the %v state of %s", name, c.state, c.options.Version))
	}
	return c.scratch[:0].VarInt(int(id))
}

func (c *client) send(packet wire.Fields) {
	c.out.Add(packet)
	c.scratch = packet
}

func (c *client) tick() error {
	c.ticks++
	if !c.joined {
		return nil
	}
	if c.Loaded {
		c.move()
	} else if missing := c.checkLoading(); missing != "" && c.overdue(c.loadingSince) {
		return &Fault{Reason: "stuck on the loading screen without " + missing}
	}
	if len(c.unacknowledged) > 0 && c.overdue(c.unacknowledged[0].tick) {
		return &Fault{Reason: fmt.Sprintf("block sequence %d was never acknowledged", c.unacknowledged[0].sequence)}
	}
	c.send(c.packet("client_tick_end"))
	return nil
}

func (c *client) overdue(since int) bool {
	return time.Duration(c.ticks-since)*tickTime > c.options.Patience
}
