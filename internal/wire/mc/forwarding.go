package mc

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"net/netip"
	"strings"
)

// ForwardingChannel is the channel of the LoginQuery by which a backend asks
// its proxy who is logging in: Velocity's modern forwarding.
const ForwardingChannel = "velocity:player_info"

// The forwarding versions that carry no chat key. They have the same layout.
const (
	forwardingDefault     = 1
	forwardingLazySession = 4
)

// relayMark ends the signed data of a proxy that relays frames as they are.
const relayMark = "roundhouse:relay"

// ErrForged is returned for forwarding data that the secret did not sign.
var ErrForged = errors.New("the forwarding data is not signed with this server's secret")

// Forwarded is what a proxy vouches for.
type Forwarded struct {
	Addr    netip.Addr
	Profile Profile
	// Relay says that the proxy passes frames on without inflating them, so the
	// backend must compress as the client's link does.
	Relay bool
}

// ForwardingQuery returns the question that a backend asks.
func ForwardingQuery(number int32) *LoginQuery {
	return &LoginQuery{Number: number, Channel: ForwardingChannel, Data: []byte{forwardingDefault}}
}

// Sign returns the data of the LoginAnswer to a ForwardingQuery.
func (f Forwarded) Sign(secret string) []byte { return f.sign(secret, forwardingDefault) }

// Answer answers any server's question on ForwardingChannel, in the newest version that it reads.
func (f Forwarded) Answer(q LoginQuery, secret string) *LoginAnswer {
	version := int32(forwardingDefault)
	if len(q.Data) == 1 && q.Data[0] >= forwardingLazySession {
		version = forwardingLazySession
	}
	return &LoginAnswer{Number: q.Number, Understood: true, Data: f.sign(secret, version)}
}

func (f Forwarded) sign(secret string, version int32) []byte {
	var w Writer
	w.VarInt(version)
	w.String(f.Addr.String())
	w.profile(f.Profile)
	if f.Relay {
		w.String(relayMark)
	}
	return append(signature(secret, w.buf), w.buf...)
}

// VerifyForwarded checks and decodes the answer to a ForwardingQuery. An
// address that is not an IP address comes back as the zero Addr.
func VerifyForwarded(secret string, data []byte) (Forwarded, error) {
	if !signedWith(secret, data) {
		return Forwarded{}, ErrForged
	}
	r := NewReader(data[sha256.Size:])
	if version := r.VarInt(); version != forwardingDefault && version != forwardingLazySession {
		r.Fail("forwarding version %d was not asked for", version)
	}
	addr, _ := netip.ParseAddr(strings.Trim(r.String(255), "[]"))
	f := Forwarded{Addr: addr.Unmap(), Profile: r.profile()}
	if f.Profile.Name == "" {
		r.Fail("the forwarded name is empty")
	}
	f.Relay = r.Len() > 0 && r.String(len(relayMark)) == relayMark
	if err := r.Done(); err != nil {
		return Forwarded{}, err
	}
	return f, nil
}

// Resign returns forwarding data that one secret has signed, signed with another.
func Resign(data []byte, from, to string) ([]byte, error) {
	if !signedWith(from, data) {
		return nil, ErrForged
	}
	return append(signature(to, data[sha256.Size:]), data[sha256.Size:]...), nil
}

func signedWith(secret string, data []byte) bool {
	return len(data) >= sha256.Size && hmac.Equal(data[:sha256.Size], signature(secret, data[sha256.Size:]))
}

func signature(secret string, data []byte) []byte {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(data)
	return mac.Sum(nil)
}
