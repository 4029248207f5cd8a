package backend

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// login returns nil once the player has been admitted.
func (s *Session) login(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, s.server.Limits.Login)
	defer cancel()
	var hello mc.Handshake
	if err := s.in.Expect(nil, &hello); err != nil {
		return err
	}
	if hello.Intent == mc.IntentStatus {
		return s.answerProbe()
	}
	v := mc.VersionFor(hello.Protocol)
	s.advance(nil, func() { s.phase, s.format.Version = phaseLogin, v })
	if v == nil {
		return fmt.Errorf("%w: %d", errVersion, hello.Protocol)
	}
	if err := s.in.Expect(v, &mc.LoginStart{}); err != nil {
		return err
	}
	if err := s.identify(); err != nil {
		return err
	}
	if s.server.owed.take(s) {
		return errCorePack
	}
	if s.server.Admit != nil {
		if refusal := s.server.Admit(ctx, s); len(refusal) > 0 {
			s.end(ending{err: errRefused, cause: causeRefused, say: refusal})
			return errRefused
		}
	}
	return nil
}

// identify asks the proxy who the player is.
func (s *Session) identify() error {
	const question = 1
	s.in.SetLimits(mc.ClientLimits) // a skin is too large for the handshake's
	s.advance(s.frame(mc.ForwardingQuery(question)), func() {})
	var answer mc.LoginAnswer
	if err := s.in.Expect(s.Version(), &answer); err != nil {
		return err
	}
	if answer.Number != question || !answer.Understood {
		return errDirect
	}
	forwarded, err := mc.VerifyForwarded(s.server.Secret, answer.Data)
	if err != nil {
		return err
	}
	var compress []byte
	if forwarded.Relay {
		compress = s.frame(&mc.SetCompression{Threshold: mc.CompressionThreshold})
		s.in.Compress()
	}
	s.advance(compress, func() {
		s.profile, s.addr, s.format.Compressed = forwarded.Profile, forwarded.Addr, forwarded.Relay
	})
	return nil
}

// configure takes an admitted player into play.
func (s *Session) configure() error {
	v, ids := s.Version(), s.Version().Control(mc.Configuration).ToServer
	if err := s.conn.SetReadDeadline(time.Now().Add(s.server.Limits.Silence)); err != nil {
		return err
	}
	s.advance(s.frame(&mc.LoginSuccess{Profile: s.profile, Session: uuid.New()}), func() { s.phase = phaseConfiguration })
	// The deadline above may have undone the one by which an ending wakes us.
	if err := s.reason(); err != nil {
		return err
	}
	if err := s.in.Expect(v, &mc.LoginAck{}); err != nil {
		return err
	}
	s.advance(mc.AppendGreeting(nil, s.format), func() {})
	var packs mc.KnownPacks
	if err := s.await(ids.KnownPacks, &packs); err != nil {
		return err
	}
	// The game cannot do without the core pack. mineflayer has none, and needs none.
	if !packs.Core && s.keepsCookies {
		if builtIn := s.format.Compressed; !builtIn {
			s.server.owed.add(s)
		}
		return errCorePack
	}
	s.advance(mc.Registries(s.format, packs), func() { s.phase = phasePlay })
	if err := s.await(ids.Leave, &mc.Leave{}); err != nil {
		return err
	}
	s.startPulse()
	return s.conn.SetReadDeadline(time.Time{})
}

// await reads configuration packets up to one with an id. It keeps the client's
// settings, notes an answer about cookies, and skips the rest.
func (s *Session) await(id int32, m mc.Decoder) error {
	for {
		f, err := s.readFrame()
		if err != nil {
			return err
		}
		switch f.ID {
		case id:
			return f.Decode(s.Version(), m)
		case s.Version().Control(mc.Configuration).ToServer.Settings:
			var settings mc.Settings
			if err := f.Decode(s.Version(), &settings); err != nil {
				return err
			}
			s.setSettings(f, settings)
		case s.Version().Control(mc.Configuration).ToServer.Cookie:
			s.keepsCookies = true
		}
	}
}

// advance sends frames and makes the change that they announce, as one step: an
// ending at any moment is then spelt as the client expects.
func (s *Session) advance(frames []byte, change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.out.push(frames, false)
}
