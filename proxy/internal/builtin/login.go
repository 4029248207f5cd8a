package builtin

import (
	"context"
	"crypto/md5"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

var (
	offlineName = regexp.MustCompile(`^\w{1,16}$`)
	// A few old accounts have names that could not be chosen today.
	accountName = regexp.MustCompile(`^[!-~]{1,16}$`)
)

// refusal is a login that ends with a message to the player.
type refusal struct {
	result string // for the metrics
	reason text.Text
}

func (r *refusal) Error() string { return "refused: " + r.reason.String() }

// login takes a client from its handshake to the configuration state.
func (p *Proxy) login(ctx context.Context, s *clientSocket, conn *mc.Conn, hello mc.Handshake) (*player, error) {
	messages := p.Messages()
	v := mc.VersionFor(hello.Protocol)
	_, shared := s.shared(hello)
	switch {
	case v == nil:
		return nil, &refusal{door.LoginVersion, messages.WrongVersion.With("versions", mc.VersionRange())}
	case p.roster.isClosed() && (!shared || !p.canHandOver()):
		return nil, &refusal{door.LoginUnavailable, messages.Stopping.With()}
	case !p.exempt(s) && !p.addresses.login(s.addr, p.Settings().Limits.LoginsPerMinute, time.Now()):
		return nil, &refusal{door.LoginLimited, messages.TooManyLogins.With()}
	}

	var start mc.LoginStart
	if err := conn.Expect(v, &start); errors.Is(err, mc.ErrMalformed) {
		return nil, fmt.Errorf("%w (%w)", &refusal{door.LoginUnverified, messages.BadPacket.With()}, err)
	} else if err != nil {
		return nil, err
	}
	profile, err := p.identify(ctx, conn, v, start.Name)
	if err != nil {
		return nil, err
	}

	conn.Write(v, &mc.SetCompression{Threshold: mc.CompressionThreshold})
	conn.Compress()
	if err := conn.Send(v, &mc.LoginSuccess{Profile: profile, Session: uuid.New()}); err != nil {
		return nil, err
	}
	if err := conn.Expect(v, &mc.LoginAck{}); err != nil {
		return nil, err
	}
	conn.SetLimits(mc.ClientLimits)
	return newPlayer(p, s, conn, v, profile, hello), nil
}

// identify finds out who the client that gave a name is.
func (p *Proxy) identify(ctx context.Context, conn *mc.Conn, v *mc.Version, name string) (mc.Profile, error) {
	messages := p.Messages()
	switch {
	case p.Offline && offlineName.MatchString(name):
		return mc.Profile{ID: offlineID(name), Name: name}, nil
	case p.Offline || !accountName.MatchString(name):
		return mc.Profile{}, &refusal{door.LoginUnverified, messages.BadName.With()}
	}

	hash, err := p.verifier.encrypt(conn, v)
	if err != nil {
		return mc.Profile{}, err
	}
	settings := p.Settings()
	ctx, cancel := context.WithTimeout(ctx, settings.SessionTimeout)
	defer cancel()
	profile, err := p.verifier.hasJoined(ctx, settings.SessionServer, name, hash)
	switch {
	case err == nil:
		return profile, nil
	case errors.Is(err, errNoSession):
		return profile, &refusal{door.LoginUnverified, messages.NotVerified.With()}
	}
	p.Log.Warn("cannot verify a player", "player", name, "error", err)
	if errors.Is(err, errRateLimited) {
		return profile, &refusal{door.LoginUnavailable, messages.SessionServerBusy.With()}
	}
	return profile, &refusal{door.LoginUnavailable, messages.SessionServerDown.With()}
}

// offlineID returns the id that every offline server gives a name: a version 3
// UUID, made without a namespace.
func offlineID(name string) uuid.UUID {
	id := uuid.UUID(md5.Sum([]byte("OfflinePlayer:" + name)))
	id[6] = id[6]&0x0f | 0x30
	id[8] = id[8]&0x3f | 0x80
	return id
}
