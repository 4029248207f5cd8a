// Package social has the commands that bring players together, for the lobby
// and the shard alike: parties, friends, private messages, ignoring, queueing and
// spectating. What they change is in Redis or the archive, so it follows a player everywhere.
//
// A [Service] never changes, and may be used from any goroutine but a tick's.
package social

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Player is a connection to a lobby or a shard.
type Player interface {
	command.Player
	Visit() *cluster.Visit
	// Vet applies the rules of chat to what the player writes to others. The
	// message is empty if there is none to pass on.
	Vet(cfg *config.Config, typed string) (message string, refusal text.Text)
	// Unreachable lists those who may not hear the player now: the living, in a
	// round that the player is out of or watches.
	Unreachable() []uuid.UUID
}

// Service answers one server's players.
type Service[P Player] struct {
	Presence cluster.PresenceStore
	Profiles cluster.ProfileStore
	Matches  cluster.MatchStore
	Games    *catalog.Catalog
	// Nearby lists the names to suggest to a player. It must not wait.
	Nearby func(P) []string
	// Granted is that of the server's node.Env.
	Granted func(name string, id uuid.UUID) []string
}

// Commands returns those that work the same everywhere: /party, /msg and their kin.
func (s Service[P]) Commands() []command.Command[P] {
	return slices.Concat(s.partyCommands(), s.messageCommands(), s.friendCommands(), []command.Command[P]{s.privacyCommand(), s.observeCommand()})
}

// handle makes a command that answers a refusal in one line.
func handle[P Player](needed permission.Permission, usage string, help func(helpMessages) text.Template, run func(context.Context, *command.Call[P]) error) command.Command[P] {
	return command.Command[P]{
		Usage: usage, Permission: needed,
		Help: func(cfg *config.Config) text.Template { return help(helpKey.In(cfg)) },
		Run: func(ctx context.Context, c *command.Call[P]) error {
			return explain(c.Config, c.Player, run(ctx, c))
		},
	}
}

// explain tells a player of a refusal, and returns any other error.
func explain(cfg *config.Config, p command.Player, err error, pairs ...any) error {
	refusal, ok := errors.AsType[cluster.Refusal](err)
	if !ok {
		return err
	}
	if line, known := friendRefusal(cfg, p.Profile().Name, refusal); known {
		command.Tell(p, line)
		return nil
	}
	queue, party, private, watch := queueKey.In(cfg), partyKey.In(cfg), privateKey.In(cfg), spectateKey.In(cfg)
	duel := duelKey.In(cfg)
	keepsLeaving, partyOfOthers := queue.MemberKeepsLeaving, duel.TheirParty
	if refusal.Player == p.Profile().Name {
		keepsLeaving, partyOfOthers = queue.KeepsLeaving, duel.YourParty
	}
	line, ok := map[cluster.Refusal]text.Template{
		cluster.ErrAlreadyQueued:  queue.AlreadyQueued,
		cluster.ErrInMatch:        queue.AlreadySeated,
		cluster.ErrStillPlaying:   party.StillPlaying,
		cluster.ErrTooMany:        party.TooLarge,
		cluster.ErrKeepsLeaving:   keepsLeaving,
		cluster.ErrStillInRound:   private.StillInRound,
		cluster.ErrNotPlaying:     watch.Over,
		cluster.ErrNoSpectators:   watch.NoSpectators,
		cluster.ErrPrivate:        watch.Private,
		cluster.ErrPartyQueued:    watch.PartyQueued,
		cluster.ErrUnknownPlayer:  private.UnknownPlayer,
		cluster.ErrSelf:           private.Self,
		cluster.ErrNoParty:        party.NoParty,
		cluster.ErrInParty:        party.InParty,
		cluster.ErrNotLeader:      party.NotLeader,
		cluster.ErrNotMember:      party.NotMember,
		cluster.ErrAlreadyMember:  party.AlreadyMember,
		cluster.ErrAlreadyInvited: party.AlreadyInvited,
		cluster.ErrNotInvited:     party.NotInvited,
		cluster.ErrPartyFull:      party.Full,
		cluster.ErrNobodyWrote:    private.NobodyWrote,
		cluster.ErrIgnoring:       private.YouIgnore,
		cluster.ErrNotIgnoring:    private.NotIgnored,
		cluster.ErrTooManyIgnored: private.TooManyIgnored,
		cluster.ErrNotPrivate:     teamsKey.In(cfg).NotPrivate,

		cluster.ErrAlreadyChallenged: duel.AlreadyChallenged,
		cluster.ErrNotChallenged:     duel.NotChallenged,
		cluster.ErrBusy:              duel.Busy,
		cluster.ErrPartyOfOthers:     partyOfOthers,
	}[cluster.Refusal{Cause: refusal.Cause}]
	if !ok {
		return err
	}
	command.Tell(p, line.With(append(pairs, "player", refusal.Player, "seconds", refusal.Seconds, "size", cmp.Or(refusal.Size, settingsKey.In(cfg).MaxSize), "limit", cluster.MaxIgnored)...))
	return nil
}

// Deliver shows a player a note. It does not wait.
func (s Service[P]) Deliver(cfg *config.Config, p command.Player, n cluster.Note) {
	party, private := partyKey.In(cfg), privateKey.In(cfg)
	self := n.Player == p.Profile().Name
	either := func(other, own text.Template) text.Template {
		if self {
			return own
		}
		return other
	}
	line := map[cluster.NoteKind]text.Template{
		cluster.Whisper:        private.From,
		cluster.WhisperSent:    private.To,
		cluster.Ignoring:       private.Ignoring,
		cluster.Unignoring:     private.Unignoring,
		cluster.Invitation:     party.Invitation,
		cluster.InvitationSent: party.Invited,
		cluster.PartyChat:      party.Chat,
		cluster.MemberJoined:   either(party.Joined, party.YouJoined),
		cluster.MemberLeft:     either(party.Left, party.YouLeft),
		cluster.MemberKicked:   either(party.Kicked, party.YouWereKicked),
		cluster.MemberTimedOut: party.TimedOut,
		cluster.NewLeader:      either(party.Leads, party.YouLead),
		cluster.Disbanded:      party.Disbanded,
		cluster.MadePrivate:    party.Private,
		cluster.MadePublic:     party.Public,
		cluster.PartyQueued:    party.Queued,
		cluster.PartyWithdrawn: party.Withdrawn,
		cluster.TicketDropped:  either(party.Unqueued, party.YouWereUnqueued),
		cluster.TeamPicked:     teamNote(cfg, n),
	}[n.Kind].With("player", n.Player, "team", n.Text, "message", n.Text, "game", s.Games.Games().Title(n.Text), "seconds", int(settingsKey.In(cfg).InviteExpiry.Seconds()))
	if n.Kind == cluster.Invitation {
		line = line.Clickable("/party accept " + n.Player)
	}
	command.Tell(p, line)
	command.Tell(p, s.duelNote(cfg, n))
	command.Tell(p, friendNote(cfg, n))
}

// current reads the player's record from Redis, as the visit's copy may lag behind their last command.
func (s Service[P]) current(ctx context.Context, p P) (cluster.Player, error) {
	players, err := s.Presence.Players(ctx, p.Profile().ID)
	if err != nil {
		return cluster.Player{}, err
	}
	return players[0], nil
}
