package gate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/uplink"
)

// foreignLink is a relay's link to a server that is not ours. Unlike the others it
// reads the frames, since nobody else can say a line of ours there, or give "lobby" a meaning.
// It implements door.Visitor.
type foreignLink struct {
	*Supervisor
	door.Reader
	server door.Server
	login  uplink.Login
	uplink *uplink.Link

	mu       sync.Mutex // guards writing to gate, and the rest
	gate     *mc.Conn
	state    mc.State // in which Gate reads the next packet
	inWorld  bool
	hasPacks bool
	waiting  []func() // writes that wait for a world
}

// carryForeign relays between Gate and a foreign server until either has gone, or ctx ends.
func (s *Supervisor) carryForeign(ctx context.Context, gate *socket.Conn, server door.Server) {
	l := &foreignLink{Supervisor: s, Reader: door.Reader{Languages: s.Languages}, server: server, gate: mc.NewConn(gate, mc.ForeignClientLimits)}
	_ = gate.SetReadDeadline(time.Now().Add(2 * moveTimeout))
	stay, err := l.logIn(ctx)
	_ = gate.SetReadDeadline(time.Time{})
	if l.uplink != nil {
		defer l.uplink.Close()
		defer context.AfterFunc(ctx, l.uplink.Close)()
	}
	if stay != nil {
		defer stay.Leave()
	}
	if err != nil {
		s.Log.Warn("cannot move a player", "player", l.Profile().Name, "server", server.Name, "error", err)
		return
	}
	s.foreign.Store(l.Profile().ID, l)
	defer s.foreign.CompareAndDelete(l.Profile().ID, l)
	var down sync.WaitGroup
	defer down.Wait()
	down.Go(func() {
		l.fallBack(l.relayDown())
		_ = gate.CloseWrite()
	})
	l.relayUp(stay)
	l.uplink.Close()
	_, _ = io.Copy(io.Discard, gate) // No write of Gate's may fail.
}

// logIn has Gate say who the player is, logs them in to the server, and passes the outcome on.
func (l *foreignLink) logIn(ctx context.Context) (stay door.Stay, err error) {
	if err := l.identify(); err != nil {
		return nil, fmt.Errorf("read Gate's login: %w", err)
	}
	v := l.Version()
	l.uplink, err = uplink.Dial(ctx, l.server, l.login)
	if refused, ok := errors.AsType[*uplink.Refused](err); ok {
		_ = l.gate.Send(v, &mc.LoginDisconnect{JSON: refused.JSON})
	}
	if err != nil {
		return nil, err
	}
	if threshold := l.uplink.Threshold(); threshold >= 0 { // Then frames pass as they are.
		l.gate.Write(v, &mc.SetCompression{Threshold: int32(threshold)})
		l.gate.CompressAt(threshold)
	}
	if l.server.ToVisit {
		stay = l.Host(l, l.server.Name)
	}
	l.mu.Lock()
	err = l.gate.Send(v, &mc.LoginSuccess{Profile: l.Profile(), Session: uuid.New()})
	l.mu.Unlock()
	if err != nil {
		return stay, err
	}
	return stay, l.gate.Expect(v, &mc.LoginAck{})
}

func (l *foreignLink) identify() (err error) {
	if err := l.gate.Expect(nil, &l.login.Hello); err != nil {
		return err
	}
	v := mc.VersionFor(l.login.Hello.Protocol)
	if v == nil {
		return fmt.Errorf("the protocol %d is not supported", l.login.Hello.Protocol)
	}
	if err := l.gate.Expect(v, &mc.LoginStart{}); err != nil {
		return err
	}
	if err := l.gate.Send(v, mc.ForwardingQuery(1)); err != nil {
		return err
	}
	var answer mc.LoginAnswer
	if err := l.gate.Expect(v, &answer); err != nil {
		return err
	}
	l.login.Version, l.login.Secret = v, l.Secret
	l.login.Player, err = mc.VerifyForwarded(l.key, answer.Data)
	return err
}

// relayUp passes on what the player sends, but for the network's commands, until Gate closes the link.
func (l *foreignLink) relayUp(stay door.Stay) {
	v := l.Version()
	for state := mc.Configuration; ; {
		f, err := l.gate.ReadFrame()
		if err != nil {
			return
		}
		taken := false
		switch ids := &v.Control(state).ToServer; f.ID {
		case ids.Leave:
			state = state.Other()
		case ids.Settings:
			l.NoteSettings(v, f)
		case ids.Command:
			taken = door.Taken(stay, v, f)
		case ids.SignedCommand:
			// Gate sends every command as a signed one, which says that the player has seen no
			// chat. A server that checks signatures disconnects them for that.
			var body []byte
			if body, taken = mc.UnsignedCommand(v, f); taken && !door.Taken(stay, v, f) {
				l.uplink.WritePacket(ids.Command, body)
			}
		}
		if !taken {
			l.uplink.WriteFrames(f.Raw)
		}
		if !l.gate.Pending() {
			l.uplink.FlushOrClose()
		}
	}
}

// errSentAway is a server that disconnected the player, and said why.
var errSentAway = errors.New("the server sent the player away")

// relayDown passes on what the server sends, and returns why that ended.
func (l *foreignLink) relayDown() error {
	for {
		f, err := l.uplink.ReadFrame()
		if err != nil {
			return err
		}
		l.mu.Lock()
		if err = l.pass(f); err == nil && !l.uplink.Pending() {
			err = l.gate.Flush()
		}
		l.mu.Unlock()
		if err != nil {
			return err
		}
	}
}

func (l *foreignLink) pass(f mc.Frame) error {
	v := l.Version()
	switch ids := &v.Control(l.state).ToClient; f.ID {
	case ids.Plugin:
		if order, ok := readOrder(v, f); ok && l.state == mc.Play {
			l.order(order)
			return nil
		}
	case ids.PackPush:
		l.hasPacks = true
	case ids.Leave:
		l.state, l.inWorld = l.state.Other(), false
	case ids.JoinGame:
		l.inWorld = true
		defer l.release()
	case ids.Disconnect:
		l.dropPacks()
		l.gate.WriteFrames(f.Raw)
		return errSentAway
	}
	l.gate.WriteFrames(f.Raw)
	return nil
}

// readOrder returns the instruction in a plugin message, if it moves a player.
func readOrder(v *mc.Version, f mc.Frame) (order mc.Bungee, ok bool) {
	var message mc.Plugin
	if f.Decode(v, &message) != nil || message.Channel != mc.BungeeChannel {
		return order, false
	}
	order, err := mc.ParseBungee(message.Data)
	return order, err == nil && (order.Verb == mc.BungeeConnect || order.Verb == mc.BungeeConnectOther)
}

// order has Gate move a player, to a lobby of our choice if it names none.
func (l *foreignLink) order(order mc.Bungee) {
	servers := l.Registry.Servers()
	if order.Target = strings.ToLower(order.Target); order.Target == door.AnyLobby {
		lobbies := door.Lobbies(servers)
		if len(lobbies) == 0 {
			l.gate.Show(l.Version(), l.Language(), &mc.Chat{Text: l.Messages().NoLobby.With()})
			return
		}
		order.Target = lobbies[0].Name
	}
	if order.Verb == mc.BungeeConnectOther && strings.EqualFold(order.Player, l.Profile().Name) {
		order.Verb = mc.BungeeConnect
	}
	if _, known := door.Find(servers, order.Target); known && order.Verb == mc.BungeeConnect && order.Target != l.server.Name {
		l.dropPacks() // Gate closes the link without notice.
	}
	l.gate.Write(l.Version(), &mc.Plugin{State: mc.Play, Channel: mc.BungeeChannel, Data: order.Data()})
}

func (l *foreignLink) dropPacks() {
	if l.hasPacks {
		l.hasPacks = false
		l.gate.Write(l.Version(), &mc.DropPacks{State: l.state})
	}
}

// fallBack takes a player whose server was lost to a lobby, in our words and not
// in Gate's. If that move fails, the end of the stream starts Gate's own failover.
func (l *foreignLink) fallBack(cause error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.inWorld && !errors.Is(cause, errSentAway) {
		if l.server.ToVisit { // Of a shard's loss the lobby tells.
			l.gate.Show(l.Version(), l.Language(), &mc.Chat{Text: l.Messages().ServerLost.With()})
		}
		l.order(mc.Bungee{Verb: mc.BungeeConnect, Target: door.AnyLobby})
	}
	l.inWorld = false
	_ = l.gate.Flush() // Gate may have closed the link.
}

// inWorldDo makes a write now, or once there is a world.
func (l *foreignLink) inWorldDo(write func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) < door.MaxWaiting {
		l.waiting = append(l.waiting, write)
	}
	if l.inWorld {
		l.release()
		_ = l.gate.Flush() // If Gate has gone, relayUp ends.
	}
}

func (l *foreignLink) release() {
	for _, write := range l.waiting {
		write()
	}
	l.waiting = nil
}

func (l *foreignLink) Profile() mc.Profile  { return l.login.Player.Profile }
func (l *foreignLink) Addr() netip.Addr     { return l.login.Player.Addr }
func (l *foreignLink) Version() *mc.Version { return l.login.Version }

func (l *foreignLink) Post(p mc.Packet) {
	l.inWorldDo(func() { l.gate.Show(l.Version(), l.Language(), p) })
}

func (l *foreignLink) Connect(server string) {
	l.inWorldDo(func() { l.order(mc.Bungee{Verb: mc.BungeeConnect, Target: server}) })
}

func (l *foreignLink) Kick(reason text.Text) {
	go l.disconnect(l.Profile().ID, mc.TextJSON(l.Translate(reason)))
}

// SendBack moves a player to a lobby, if they are on a foreign server with this name. It does not wait.
func (s *Supervisor) SendBack(id uuid.UUID, server string) {
	found, _ := s.foreign.Load(id)
	if l, ok := found.(*foreignLink); ok && l.server.Name == server {
		go func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			if !l.inWorld {
				l.uplink.Close()
				return
			}
			l.order(mc.Bungee{Verb: mc.BungeeConnect, Target: door.AnyLobby})
			_ = l.gate.Flush() // If Gate has gone, relayUp ends.
		}()
	}
}
