package hungergames

import (
	"cmp"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const locateEvery = 4 * game.Tick

// border is how far the schedule has come.
type border struct {
	bar         *game.Bar
	next        *game.Timer // the schedule's next step
	shrinking   *shrink     // nil between shrinks
	shrinkBonus float64
	heading     float64 // the size that was last announced
	middle      geom.Vec
	smallRound  bool // it began with no more than the finalists
	scheduleRun bool
}

func raiseTheBorder(m *game.Match, cfg settings, _ messages) {
	m.World().SetBorder(layoutOf(m, cfg).center, cfg.WorldBorder.InitialSize)
}

func (r *round) scheduleTheBorder() {
	r.border = border{
		bar: r.NewBar(text.Red), shrinkBonus: 1, middle: r.center, heading: r.WorldBorder.InitialSize,
		smallRound: len(r.Alive()) <= r.WorldBorder.FinalFourPlayers,
	}
	r.follow(r.WorldBorder.ShrinkSchedule)
	r.Every(game.Tick, r.watchTheBorder)
}

// follow takes the first shrink of a schedule through its delay, its warning and its move, and then the rest.
func (r *round) follow(schedule []shrink) {
	for len(schedule) > 0 && schedule[0].Size >= r.heading {
		schedule = schedule[1:]
	}
	if len(schedule) == 0 {
		r.scheduleRun = true
		return
	}
	s, warning := schedule[0], r.WorldBorder.ShrinkWarning
	r.then(s.Delay-warning, func() {
		r.heading = s.Size
		r.Announce(r.say.BorderShrink, "size", s.Size, "duration", s.Duration.Seconds())
		r.Sound(sound.BlockNoteBlockBass, 1, 0.7)
		r.then(warning, func() {
			r.shrinking = &s
			if s.LootBonus > 0 {
				r.shrinkBonus = s.LootBonus
			}
			r.World().MoveBorder(s.Size, s.Duration)
			r.then(s.Duration, func() {
				r.stopShrinking()
				r.follow(schedule[1:])
			})
		})
	})
}

func (r *round) then(wait time.Duration, step func()) {
	if wait > 0 {
		r.next = r.After(wait, step)
	} else {
		step()
	}
}

func (r *round) stopShrinking() {
	r.next.Stop()
	r.shrinking = nil
	r.bar.Hide()
}

func (r *round) watchTheBorder() {
	switch s := r.shrinking; {
	case r.State() != game.Active:
	case r.smallRound && r.scheduleRun, !r.smallRound && len(r.Alive()) <= r.WorldBorder.FinalFourPlayers:
		r.beginTheFinal()
	case s != nil:
		done := max(0, 1-float64(r.next.Left())/float64(s.Duration))
		r.bar.Show(r.say.BorderBar.With("percent", int(100*done), "size", s.Size), done)
	}
}

// beginTheFinal stands the living in a ring around the final location, team mates side by side, and locks them in.
func (r *round) beginTheFinal() {
	w, cfg, finalists := r.World(), r.WorldBorder, game.Shuffled(r.Match, r.Alive())
	slices.SortStableFunc(finalists, func(a, b *game.Player) int { return cmp.Compare(a.Team(), b.Team()) })
	r.BeginEndgame()
	r.stopShrinking()
	r.middle, r.heading = settle(w, r.final.Vec), cfg.FinalFourBorderSize
	w.SetBorder(r.middle, cfg.FinalFourBorderSize)
	w.LockBorder()
	for i, p := range finalists {
		toward := geom.Heading(r.final.Yaw + float64(360*i/len(finalists)))
		at := besides(w, r.middle, toward, min(int(cfg.FinalFourBorderSize/3), 12))
		p.CloseWindow()
		p.Teleport(at.Facing(geom.V(r.middle.X, at.Y, r.middle.Z)))
		if cfg.FinalFourFreeze > 0 {
			p.Freeze(true)
			r.After(cfg.FinalFourFreeze, func() { p.Freeze(false) })
		}
	}
	r.Announce(r.say.FinalFour, "players", len(finalists))
	r.Title(r.say.FinalFourTitle.With(), nil, 2*time.Second)
	r.Sound(sound.EntityWitherSpawn, 0.6, 1)
	r.locate()
	r.Every(locateEvery, r.locate)
}
