package replay

import (
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/inspect"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// The range of a playback's speed.
const (
	MinSpeed = 0.25
	MaxSpeed = 8.0
)

// viewerName is what the match calls its viewer. Clients keep teams by name, so
// it must differ from every player's, and no account's name has a hyphen.
const viewerName = "Replay-viewer"

// Playback plays a round to one viewer, who flies about in it.
type Playback struct {
	// Paused holds the round still, but not the viewer.
	Paused bool
	// Speed is how many of the round's ticks pass in one of the viewer's.
	Speed float64

	book    *journal.Rulebook
	journal *journal.Journal
	aliased aliasedRunner
	run     *journal.Rerun
	sim     *engine.Sim

	viewer   *engine.Player
	profile  mc.Profile
	settings mc.Settings
	client   match.Client

	start, end int     // ticks of the journal
	owed       float64 // ticks
	jump       *jump
}

// NewPlayback gets a journal ready for a viewer. It may change the journal's header.
func NewPlayback(book *journal.Rulebook, j *journal.Journal, viewer uuid.UUID) (*Playback, error) {
	// A client shows no other player who has its own id, so a viewer who played gets an alias.
	s := &Playback{Speed: 1, book: book, journal: j, end: j.Ticks(), aliased: aliasedRunner{viewer: viewer, alias: uuid.NewMD5(viewer, nil)}}
	for i, seat := range j.Setup.Seats {
		j.Setup.Seats[i].ID = s.aliased.mapID(seat.ID)
	}
	if err := s.restart(); err != nil {
		return nil, err
	}
	return s, nil
}

// restart makes the match anew, and takes it to the start of play.
func (s *Playback) restart() error {
	run, err := s.book.Rerun(s.journal)
	if err != nil {
		return err
	}
	inside, err := inspect.Runner(run.Runner)
	if err != nil {
		return err
	}
	s.run, s.sim, s.aliased.Runner = run, inside.Sim(), run.Runner
	run.Runner = s.aliased
	err = skipToStart(run)
	s.start = run.Tick()
	return err
}

// addViewer must come at the start of play, so that the viewer has the same entity id after each restart.
func (s *Playback) addViewer() {
	first := s.sim.Worlds()[0]
	s.viewer = s.sim.AddWatcher(s.profile, first, first.Lookout())
}

// aliasedRunner is a match in which the viewer's part is played under another id.
type aliasedRunner struct {
	match.Runner
	viewer, alias uuid.UUID
}

func (a aliasedRunner) mapID(id uuid.UUID) uuid.UUID {
	if id == a.viewer {
		return a.alias
	}
	return id
}

// Step implements match.Runner.
func (a aliasedRunner) Step(inputs []match.Input) []match.Event {
	for i := range inputs {
		inputs[i].Player = a.mapID(inputs[i].Player)
	}
	return a.Runner.Step(inputs)
}

// Admit connects the viewer, who is sent everything from JoinGame on. They are
// no guest of the match, which would dismiss them wherever it changed shards.
func (s *Playback) Admit(profile mc.Profile, settings mc.Settings, client match.Client) {
	if s.viewer == nil {
		s.profile = profile
		s.profile.Name = viewerName
		s.addViewer()
	}
	s.client, s.settings, s.jump = client, settings, nil
	s.sim.Connect(s.viewer, client, settings)
}

// Act applies what the viewer did. Admit must have been called.
func (s *Playback) Act(action mc.Action) {
	if settings, ok := action.(mc.Settings); ok {
		s.settings = settings
	}
	if s.jump == nil {
		s.sim.Act(s.viewer, action)
	}
}

// Follow takes the viewer to a player, and reports whether one of that name is in the round.
func (s *Playback) Follow(name string) bool {
	players := s.sim.Players()
	i := slices.IndexFunc(players, func(p *engine.Player) bool { return p != s.viewer && strings.EqualFold(p.Name(), name) })
	if i >= 0 && s.jump != nil {
		s.jump.world, s.jump.at = slices.Index(s.sim.Worlds(), players[i].World()), players[i].Location()
	} else if i >= 0 {
		s.viewer.TeleportTo(players[i].World(), players[i].Location())
	}
	return i >= 0
}

// Step passes one of the viewer's ticks. The round waits until they have loaded.
// An error is that of [journal.Rerun.Step], and ends the playback.
func (s *Playback) Step() error {
	if s.jump != nil {
		return s.advanceJump()
	}
	if !s.Paused && s.sim.Loaded(s.viewer) {
		s.owed += s.Speed
	}
	if s.owed < 1 || s.Over() {
		s.sim.Show()
		return nil
	}
	for ; s.owed >= 1; s.owed-- {
		if _, err := s.run.Step(); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}

// Over reports whether the whole journal has been played.
func (s *Playback) Over() bool { return s.jump == nil && s.run.Tick() == s.end }

// Position returns how much of the round has been played, or will be after a jump, and its length.
func (s *Playback) Position() (at, length time.Duration) {
	tick := s.run.Tick()
	if s.jump != nil {
		tick = s.jump.to
	}
	return time.Duration(tick-s.start) * match.Tick, time.Duration(s.end-s.start) * match.Tick
}
