package mc

import (
	"bytes"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
)

// sent is one packet that we can send on 26.2.
type sent struct {
	state, direction string // as Mojang names them
	source           string // the Go type that made it
	frame            Frame
}

const toClient, toServer = "clientbound", "serverbound"

// everythingSent returns a sample of each packet: a server's, and a proxy's in both directions.
func everythingSent(t *testing.T) (all []sent) {
	v := VersionFor(v26_2)
	f := Format{Version: v}
	add := func(state, direction string, source any, frames []byte) {
		for _, frame := range split(t, frames, false) {
			all = append(all, sent{state, direction, strings.TrimPrefix(reflect.TypeOf(source).String(), "*mc."), frame})
		}
	}
	say := func(state, direction string, messages ...Message) {
		for _, m := range messages {
			add(state, direction, m, AppendMessage(nil, f, m))
		}
	}
	say("handshake", toServer, &Handshake{Protocol: v26_2, Host: "example.com", Port: 25565, Intent: IntentLogin})
	say("status", toServer, &StatusRequest{}, &StatusPing{7})
	say("status", toClient, &StatusResponse{[]byte(`{"description":"hi"}`)}, &StatusPing{7})
	say("login", toServer, &LoginStart{"ana", anaID}, &EncryptionResponse{[]byte("secret"), []byte("token")}, &LoginAnswer{Number: 1},
		Forwarded{Addr: netip.IPv6Loopback(), Profile: ana}.Answer(*ForwardingQuery(1), "secret"), &LoginNoCookie{"some:cookie"}, &LoginAck{})
	say("login", toClient, &LoginDisconnect{TextJSON(hi)}, &EncryptionRequest{"", []byte("key"), []byte("token"), true},
		&LoginSuccess{ana, anaID}, &SetCompression{CompressionThreshold}, ForwardingQuery(1), &LoginCookieRequest{"some:cookie"})
	for state, name := range [...]string{Configuration: "configuration", Play: "play"} {
		s, order := State(state), Bungee{Verb: BungeeConnect, Target: "lobby"}.Data()
		say(name, toClient, &KeepAlive{s, false, 9}, &Plugin{s, false, BungeeChannel, order}, &Disconnect{s, hi},
			&Leave{State: s}, &DropPacks{s}, &Transfer{s, "example.com", 25565})
		say(name, toServer, &KeepAlive{s, true, 9}, &Plugin{s, true, RegisterChannel, []byte(BungeeChannel)}, &Leave{State: s, ToServer: true})
		reason := ReasonNBT([]byte(`{"translate":"a.key","with":["ana",7],"color":"red","extra":[{"text":"!","bold":true}]}`))
		add(name, toClient, &Disconnect{}, AppendFrame(nil, append(appendVarInt(nil, v.Control(s).ToClient.Disconnect), reason...), false))
	}
	add("configuration", toClient, greeting{}, AppendGreeting(nil, f))
	for _, core := range []bool{false, true} {
		add("configuration", toClient, registries{}, Registries(f, KnownPacks{core}))
	}
	say("play", toClient, &Bundle{})
	for _, s := range samples() {
		add("play", toClient, s.packet, AppendPacket(nil, f, s.packet))
	}
	for _, name := range v.ids().table.Entries("particle_type") {
		if kind, err := particle.Parse(name); err == nil {
			p := &Particles{Particle: particle.Particle{Type: kind}}
			add("play", toClient, p, AppendPacket(nil, f, p))
		}
	}
	return all
}

// name returns Mojang's name for the packet.
func (s sent) name() string {
	for name, id := range VersionFor(v26_2).ids().table.Packets(s.state, s.direction) {
		if id == s.frame.ID {
			return name
		}
	}
	return fmt.Sprintf("%#x", s.frame.ID)
}

// inSource returns what the first group of a pattern matches in this package's code.
func inSource(t *testing.T, pattern string) (found []string) {
	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(source, -1) {
			if !strings.HasSuffix(file, "_test.go") {
				found = append(found, string(match[1]))
			}
		}
	}
	require.NotEmpty(t, found, pattern)
	return found
}

// A packet gets its id in one of two ways: a Message has a method for it, and an
// encoder is given its name. Neither can be added without a sample.
func TestEveryKindOfPacketHasASampleOn26_2(t *testing.T) {
	sources, names := map[string]bool{}, map[string]bool{}
	for _, s := range everythingSent(t) {
		sources[s.source] = true
		names[s.name()] = names[s.name()] || s.direction == toClient
	}
	for _, message := range inSource(t, `(?m)^func \((?:\w+ )?\*?(\w+)\) ID\((?:\w+ )?\*Version\)`) {
		assert.True(t, sources[message], "add a %s to everythingSent", message)
	}
	ids := VersionFor(v26_2).ids()
	for _, argument := range inSource(t, `\.begin\(([^)]*)\)`) {
		name := strings.Trim(argument, `"`)
		require.NotEqual(t, name, argument, "give begin a literal, so that this test can find the packet")
		_, inPlay := ids.toClient[Play][name]
		_, inConfiguration := ids.toClient[Configuration][name]
		assert.True(t, names[name] || !inPlay && !inConfiguration, "add a packet to samples that is sent as %s", name)
	}
}

// Minestom is the one reader of 26.2 that this project did not write.
func TestMinestomReadsEveryKindOfPacketOn26_2(t *testing.T) {
	t.Parallel()
	all := everythingSent(t)
	// The reader must be able to fail: these are the first packet with a byte more, and with one less.
	long, short := all[0], all[0]
	long.frame.payload = append(bytes.Clone(long.frame.payload), 0)
	short.frame.payload = short.frame.payload[:len(short.frame.payload)-1]
	var input, stderr bytes.Buffer
	for _, s := range append([]sent{long, short}, all...) {
		fmt.Fprintf(&input, "%s %s %x\n", strings.ToUpper(s.state), s.direction, s.frame.payload)
	}
	reader := testenv.Java(t, "reader", "dev.roundhouse.reader.PacketReader")
	reader.Stdin, reader.Stderr = &input, &stderr
	output, err := reader.Output()
	require.NoError(t, err, stderr.String())
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	require.Len(t, lines, 3+len(all))
	require.Equal(t, fmt.Sprint(v26_2), lines[0])
	require.Contains(t, lines[1], "error 1 bytes are left over")
	require.Regexp(t, "^error", lines[2])

	read, kinds := map[string]string{}, map[string]int{}
	for i, s := range all {
		kind, line := s.state+" "+s.direction+" "+s.name(), lines[3+i]
		assert.Regexp(t, "^ok ", line, "%s, from %s", kind, s.source)
		if read[kind] == "" {
			kinds[s.direction]++
		}
		read[kind] += line + "\n"
	}
	t.Logf("Minestom read %d packets, of these many kinds: %v", len(all), kinds)
	for kind, values := range map[string][]string{ // mostly of the layouts that 26.2 changed
		"login clientbound login_finished": {"name=ana", "sessionId=" + wantID},
		"play clientbound login":           {"roundhouse:match_7", "ADVENTURE"},
		"play clientbound set_player_team": {"teamName=it", "nameTagVisibility=NEVER, collisionRule=ALWAYS, color=red"},
		"play clientbound transfer":        {"host=example.com, port=25565"},
		"play clientbound disconnect":      {"a.key"},
	} {
		for _, value := range values {
			assert.Contains(t, read[kind], value, kind)
		}
	}
}
