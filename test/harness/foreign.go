package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// ForeignOptions say how a Foreign server differs from the next.
type ForeignOptions struct {
	// Name is that of its world, and starts what it says in chat.
	Name string
	// Threshold is that of its compression, or mc.Uncompressed.
	Threshold int
	// Releases are those that it speaks. Without any it speaks all.
	Releases []string
	// Pack has it send a resource pack during configuration, and wait until that is loaded.
	Pack bool
	// Trusting has it believe a login without asking the proxy.
	Trusting bool
}

// Foreign stands in for a server of other software. As Paper does, it asks for
// the newest forwarding, refuses a packet that is deflated under its threshold, and
// sends plugin messages only on a channel that was registered. It echoes chat and
// commands, but for these:
//
//	/connect NAME   has the proxy move the player
//	/eject          disconnects them
//	/reconfigure    takes them through the configuration state again
//	/long           sends a long line
type Foreign struct {
	Addr string
	// Max is the most players that it says it holds.
	Max atomic.Int32
	// Refusal, if set, is the JSON text component with which it refuses logins.
	Refusal atomic.Pointer[string]
	// TickEnds counts the packets with which clients have ended a tick.
	TickEnds atomic.Int32

	t       testing.TB
	o       ForeignOptions
	players atomic.Int32
	running sync.WaitGroup
	closers sync.Map
}

// StartForeign starts one, which ends with the test.
func StartForeign(t testing.TB, o ForeignOptions) *Foreign {
	s := &Foreign{Addr: testenv.FreeAddr(t), t: t, o: o}
	s.Max.Store(20)
	s.Start()
	t.Cleanup(s.Crash)
	return s
}

// Start brings the server back after Crash.
func (s *Foreign) Start() {
	listener, err := net.Listen("tcp", s.Addr)
	require.NoError(s.t, err)
	s.closers.Store(listener, nil)
	s.running.Go(func() {
		var conns []net.Conn
		for {
			conn, err := listener.Accept()
			if err != nil {
				break
			}
			conns = append(conns, conn)
			s.running.Go(func() { s.serve(conn) })
		}
		for _, conn := range conns {
			_ = conn.Close()
		}
	})
}

// Crash closes the server's port and its connections, without a word.
func (s *Foreign) Crash() {
	for listener := range s.closers.Range {
		_ = listener.(net.Listener).Close()
	}
	s.running.Wait()
}

// Players counts those who are logged in.
func (s *Foreign) Players() int { return int(s.players.Load()) }

// foreignConn is one connection. After its first error its methods do nothing.
type foreignConn struct {
	*mc.Conn
	server  *Foreign
	v       *mc.Version
	profile mc.Profile
	listens bool // on the proxy's channel
	err     error
}

func (s *Foreign) serve(raw net.Conn) {
	defer raw.Close()
	c := &foreignConn{Conn: mc.NewConn(raw, mc.ServerLimits), server: s}
	var hello mc.Handshake
	if c.await(hello.ID(nil), &hello); c.err != nil {
		return
	}
	c.v = mc.VersionFor(hello.Protocol)
	if hello.Intent == mc.IntentStatus {
		c.status()
		return
	}
	if c.login(); c.err != nil {
		return
	}
	s.players.Add(1)
	defer s.players.Add(-1)
	for c.err == nil {
		c.configure()
		c.play()
	}
	if errors.Is(c.err, mc.ErrMalformed) {
		s.t.Errorf("%s could not read %s: %v", s.o.Name, c.profile.Name, c.err)
	}
	_ = c.Flush() // its last words
	_ = raw.(*net.TCPConn).CloseWrite()
	_ = raw.SetReadDeadline(time.Now().Add(time.Second))
	for _, err := c.ReadFrame(); err == nil; _, err = c.ReadFrame() {
	}
}

func (c *foreignConn) read() (f mc.Frame) {
	if c.err == nil {
		c.err = c.Flush()
	}
	if c.err == nil {
		f, c.err = c.ReadFrame()
	}
	if c.err == nil {
		if fitted, _ := f.At(c.Threshold()); !bytes.Equal(fitted, f.Raw) {
			c.err = fmt.Errorf("%w: packet %#x is on the wrong side of the threshold", mc.ErrMalformed, f.ID)
		}
	}
	return f
}

// await skips packets up to one with an id, which it decodes unless m is nil.
func (c *foreignConn) await(id int32, m mc.Decoder) mc.Frame {
	f := c.read()
	for c.err == nil && f.ID != id {
		f = c.read()
	}
	if c.err == nil && m != nil {
		c.err = f.Decode(c.v, m)
	}
	return f
}

// writePlain queues frames that were made without compression.
func (c *foreignConn) writePlain(frames []byte) {
	for r := mc.NewReader(frames); r.Len() > 0; {
		packet := mc.NewReader(r.Bytes(len(frames)))
		c.WritePacket(packet.VarInt(), packet.Rest())
	}
}

func (c *foreignConn) status() {
	c.await(new(mc.StatusRequest).ID(nil), nil)
	speaks := func(v *mc.Version) bool {
		return v != nil && (c.server.o.Releases == nil || slices.Contains(c.server.o.Releases, v.Name()))
	}
	if !speaks(c.v) {
		c.v = mc.Versions()[slices.IndexFunc(mc.Versions(), speaks)]
	}
	answer, _ := json.Marshal(map[string]any{
		"version": map[string]any{"name": "Other", "protocol": c.v.Protocol},
		"players": map[string]any{"online": c.server.Players(), "max": c.server.Max.Load()},
		"favicon": "data:image/png;base64," + strings.Repeat("A", 20_000),
	})
	_ = c.Send(nil, &mc.StatusResponse{JSON: answer}) // The proxy may have given up.
}

func (c *foreignConn) login() {
	var start mc.LoginStart
	if c.await(start.ID(c.v), &start); c.err != nil {
		return
	}
	c.profile = mc.Profile{ID: start.UUID, Name: start.Name}
	if threshold := c.server.o.Threshold; threshold >= 0 {
		c.Write(c.v, &mc.SetCompression{Threshold: int32(threshold)})
		c.CompressAt(threshold)
	}
	var answer mc.LoginAnswer
	c.Write(c.v, &mc.LoginQuery{Number: 7, Channel: "some:plugin"})
	c.await(answer.ID(c.v), &answer)
	c.Write(c.v, &mc.LoginCookieRequest{Key: "some:cookie"})
	c.await(new(mc.LoginNoCookie).ID(c.v), nil)
	if !c.server.o.Trusting {
		const newestForwarding = 4
		c.Write(c.v, &mc.LoginQuery{Number: 8, Channel: mc.ForwardingChannel, Data: []byte{newestForwarding}})
		if c.await(answer.ID(c.v), &answer); c.err != nil {
			return
		}
		forwarded, err := mc.VerifyForwarded(Secret, answer.Data)
		if err != nil || forwarded.Relay || !forwarded.Addr.IsLoopback() {
			c.server.t.Errorf("%s was forwarded %+v: %v", c.server.o.Name, forwarded, err)
		}
		c.profile = forwarded.Profile
	}
	if refusal := c.server.Refusal.Load(); refusal != nil {
		c.err = errors.Join(errors.New("refused"), c.Send(c.v, &mc.LoginDisconnect{JSON: []byte(*refusal)}))
		return
	}
	c.Write(c.v, &mc.LoginSuccess{Profile: c.profile})
	c.await(new(mc.LoginAck).ID(c.v), nil)
}

func (c *foreignConn) configure() {
	ids, plain := c.v.Control(mc.Configuration), mc.Format{Version: c.v}
	var packs mc.KnownPacks
	c.writePlain(mc.AppendGreeting(nil, plain))
	c.await(ids.ToServer.KnownPacks, &packs)
	if c.server.o.Pack {
		var w mc.Writer
		w.UUID(uuid.New())
		w.String("http://" + c.server.Addr + "/pack.zip")
		w.String("")
		w.Bool(true)  // required
		w.Bool(false) // with no prompt
		c.WritePacket(ids.ToClient.PackPush, w.Data())
		for loaded := false; !loaded && c.err == nil; {
			status, _ := c.await(ids.ToServer.PackStatus, nil).Body()
			loaded = bytes.HasSuffix(status, []byte{0})
		}
	}
	c.writePlain(mc.Registries(plain, packs))
	c.await(ids.ToServer.Leave, nil)
}

var foreignWorld = sync.OnceValue(func() *world.Map {
	b := world.NewBuilder("foreign", world.End)
	b.Fill(geom.P(0, 63, 0), geom.P(15, 63, 15), block.Stone)
	return b.Build()
})

// play returns at an error, or once the client is back in the configuration state.
func (c *foreignConn) play() {
	ids := c.v.Control(mc.Play).ToServer
	for _, p := range []mc.Packet{
		&mc.JoinGame{Entity: 1, Dimension: mc.Dimension{Name: c.server.o.Name, Sky: world.End}, Mode: mc.Adventure, ViewDistance: 2},
		&mc.PlayersAdd{Players: []mc.ListEntry{{Profile: c.profile, Listed: true}}},
		&mc.Teleport{ID: 1, To: geom.Location{Vec: geom.V(8.5, 64, 8.5)}},
		&mc.AwaitChunks{}, &mc.CenterChunk{}, &mc.Chunk{Map: foreignWorld()},
	} {
		c.Show(c.v, nil, p)
	}
	for alive := time.Now(); c.err == nil; {
		if time.Since(alive) > 5*time.Second {
			alive = time.Now()
			c.Write(c.v, &mc.KeepAlive{State: mc.Play, Number: alive.Unix()})
		}
		switch f := c.read(); {
		case c.err != nil:
		case f.ID == ids.Leave:
			return
		case f.ID == ids.SignedCommand:
			c.err = fmt.Errorf("%w: a signed command, though no argument is one to sign", mc.ErrMalformed)
		case f.ID == ids.TickEnd:
			c.server.TickEnds.Add(1)
		case f.ID == ids.Plugin:
			var message mc.Plugin
			c.err = f.Decode(c.v, &message)
			c.listens = c.listens || message.Channel == mc.RegisterChannel && bytes.Contains(message.Data, []byte(mc.BungeeChannel))
		default:
			action, _ := mc.DecodeAction(c.v, f)
			c.act(action)
		}
	}
}

func (c *foreignConn) act(action mc.Action) {
	say := func(line string) { c.Show(c.v, nil, &mc.Chat{Text: text.Plain(c.server.o.Name + " " + line)}) }
	switch a := action.(type) {
	case mc.Say:
		say("heard " + a.Text)
	case mc.Command:
		switch verb, rest, _ := strings.Cut(a.Line, " "); {
		case verb == "connect" && c.listens:
			c.Write(c.v, &mc.Plugin{State: mc.Play, Channel: mc.BungeeChannel, Data: mc.Bungee{Verb: mc.BungeeConnect, Target: rest}.Data()})
		case verb == "eject":
			c.Write(c.v, &mc.Disconnect{State: mc.Play, Reason: text.Plain("Griefing is not allowed")})
			c.err = errors.New("ejected")
		case verb == "reconfigure":
			c.Write(c.v, &mc.Leave{State: mc.Play})
		case verb == "long":
			say(strings.Repeat("and on ", 60) + "to the end")
		default:
			say("ran " + a.Line)
		}
	}
}
