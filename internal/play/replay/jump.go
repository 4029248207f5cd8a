package replay

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// jumpSlice is how much of each of the viewer's ticks a jump may take, so that it leaves a core to the matches.
const jumpSlice = 25 * time.Millisecond

// jump is a move through time that is under way. The viewer is not connected meanwhile.
type jump struct {
	to    int // a tick of the journal
	world int // and where the viewer is
	at    geom.Location
}

// Jump goes to a time in the round, or as near as there is. The viewer stays where they are.
// A match cannot be played backwards, so an earlier time is reached from the start, unseen.
func (s *Playback) Jump(to time.Duration) {
	if s.jump == nil {
		s.jump = &jump{world: slices.Index(s.sim.Worlds(), s.viewer.World()), at: s.viewer.Location()}
		s.viewer.View.Withdraw()
		s.sim.Disconnect(s.viewer)
	}
	s.jump.to, s.owed = s.start+int(min(max(to/match.Tick, 0), time.Duration(s.end-s.start))), 0
}

// advanceJump does a part of the jump, and shows the viewer its end.
func (s *Playback) advanceJump() error {
	if s.run.Tick() > s.jump.to {
		if err := s.restart(); err != nil {
			return err
		}
		s.addViewer()
	}
	for began := time.Now(); s.run.Tick() < s.jump.to; {
		if _, err := s.run.Step(); err != nil || time.Since(began) > jumpSlice {
			return err
		}
	}
	if worlds := s.sim.Worlds(); s.jump.world >= 0 && s.jump.world < len(worlds) {
		s.viewer.TeleportTo(worlds[s.jump.world], s.jump.at)
	}
	s.jump = nil
	s.sim.Connect(s.viewer, view.Returning(s.client), s.settings)
	s.sim.Show()
	return nil
}

var clockTime = regexp.MustCompile(`^\d{1,4}(:\d\d?){0,2}$`)

// ParseTime reads a length of time as a player types it: 90, 1:30, 1:02:30 or 1m30s.
func ParseTime(typed string) (time.Duration, error) {
	typed = strings.ToLower(strings.TrimSpace(typed))
	if clockTime.MatchString(typed) {
		var seconds int
		for part := range strings.SplitSeq(typed, ":") {
			n, _ := strconv.Atoi(part) // It is a few digits.
			seconds = 60*seconds + n
		}
		return time.Duration(seconds) * time.Second, nil
	}
	if d, err := time.ParseDuration(typed); err == nil && d >= 0 && d < 1000*time.Hour && !strings.ContainsAny(typed, "+-") {
		return d, nil
	}
	return 0, errors.New("not a length of time")
}
