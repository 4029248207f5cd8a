package builtin

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// versionName is what the server list shows to a client that we cannot take.
func versionName() string { return "Roundhouse " + mc.VersionRange() }

// answerStatus serves the server list: at most one status, then a ping.
func (p *Proxy) answerStatus(conn *mc.Conn, hello mc.Handshake) error {
	var ping mc.StatusPing
	for answered := false; ; answered = true {
		f, err := conn.ReadFrame()
		switch {
		case err != nil:
			return err
		case f.ID == ping.ID(nil):
			if err := f.Decode(nil, &ping); err != nil {
				return err
			}
			return conn.Send(nil, &ping)
		case answered || f.ID != new(mc.StatusRequest).ID(nil):
			return fmt.Errorf("%w: packet %#x in place of a ping", mc.ErrMalformed, f.ID)
		}
		status, err := p.status(hello.Protocol)
		if err != nil {
			return err
		}
		if err := conn.Send(nil, &mc.StatusResponse{JSON: status}); err != nil {
			return err
		}
	}
}

func (p *Proxy) status(protocol int32) ([]byte, error) {
	if mc.VersionFor(protocol) == nil {
		versions := mc.Versions()
		protocol = versions[len(versions)-1].Protocol
	}
	return json.Marshal(map[string]any{
		"version":     map[string]any{"name": versionName(), "protocol": protocol},
		"players":     map[string]any{"online": p.Registry.Players(), "max": p.Settings().ShowMaxPlayers},
		"description": mc.TextJSON(p.ForAnyone(p.Messages().MOTD.With())),
		"favicon":     p.icon,
	})
}

// The ping of releases before 1.7 is FE, from 1.4 on FE 01, and in 1.6 FE 01 FA
// and more. Its answer is a kick.
const (
	legacyPing   = 0xfe
	legacyPlugin = 0xfa
	legacyKick   = 0xff
	// legacyProtocol matches no old release, so the client shows versionName.
	legacyProtocol = 127
	// legacyWait is how long the rest of a legacy ping may take to arrive.
	legacyWait = 250 * time.Millisecond
)

// legacyPingLength returns how many of a legacy ping's first three bytes the
// client sent, or zero if it opened with anything else. A handshake of 254
// bytes also starts FE 01, but its third byte is zero.
func legacyPingLength(s *clientSocket, conn *mc.Conn, deadline time.Time) int {
	if first, err := conn.Peek(1); err != nil || first[0] != legacyPing {
		return 0
	}
	_ = s.SetReadDeadline(time.Now().Add(legacyWait))
	defer func() { _ = s.SetReadDeadline(deadline) }()
	if _, err := conn.Peek(2); err != nil {
		return 1
	}
	start, err := conn.Peek(3)
	switch {
	case err != nil:
		return 2
	case start[2] == legacyPlugin:
		return 3
	}
	return 0
}

func (p *Proxy) answerLegacyPing(s *clientSocket, length int) error {
	var motd text.Text
	if lines := p.ForAnyone(p.Messages().MOTD.With()).Lines(); len(lines) > 0 {
		motd = lines[0]
	}
	online, capacity := p.Registry.Players(), p.Settings().ShowMaxPlayers
	answer := fmt.Sprintf("§1\x00%d\x00%s\x00%s\x00%d\x00%d", legacyProtocol, versionName(), mc.LegacyText(motd), online, capacity)
	if length == 1 {
		answer = fmt.Sprintf("%s§%d§%d", strings.ReplaceAll(motd.String(), "§", ""), online, capacity)
	}
	units := utf16.Encode([]rune(answer))
	packet := binary.BigEndian.AppendUint16([]byte{legacyKick}, uint16(len(units)))
	for _, unit := range units {
		packet = binary.BigEndian.AppendUint16(packet, unit)
	}
	_, err := s.Write(packet)
	s.linger()
	return err
}
