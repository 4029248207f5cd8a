package physics

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Verdict is what a Guard makes of a move.
type Verdict uint8

// The verdicts. Any but Fine refuses the move.
const (
	Fine Verdict = iota
	TooFast
	Flying
	ThroughWall
)

// String returns the verdict in words.
func (v Verdict) String() string {
	return [...]string{"fine", "too fast", "flying", "through a wall"}[v]
}

const (
	// patience is how many ticks a client may be behind the server: how long a
	// push, an ended effect or a changed block is allowed for, and how many
	// moves may arrive at once.
	patience = 80
	// clockRate is the moves that a tick pays for. The excess covers a fast
	// clock, and wins back the room for a burst.
	clockRate = 1.05
	// leeway covers rounding, and vanilla's zeroing of tiny speeds.
	leeway = 0.01
	// longestMove bounds the work of a check, whatever the pushes add up to.
	longestMove = 32
	// fastestFall is just over the terminal velocity.
	fastestFall = 4
	// fastestSwim is the upward speed of a swimmer who also holds the jump key.
	fastestSwim = 0.5
	// strongestStroke is what swimming adds to an upward speed beyond that.
	strongestStroke = 0.075
	// fastestBubbles is the upward speed at the top of a bubble column.
	fastestBubbles = 2
	// current is what flowing water adds to a speed each tick.
	current = 0.014
	// A jump in the open takes at least jumpMoves moves. Small hops that only
	// look like jumps are covered by a reserve of spareJumps.
	jumpMoves, spareJumps = 8, 3
	// Entities shove a client without the server's knowing. It may gain
	// mostShove from that, which comes back at shoveRate a move.
	mostShove, shoveRate = 0.5, 0.003
	// sureStrides is how many level moves show that a client is on the ground.
	sureStrides = 4
	// mostEchoes is how often running a client may repeat a position in
	// mid-air, as it does when it confirms a teleport.
	mostEchoes = 3
	// changeReach and changeHeight are what a player covers while a stall lasts.
	changeReach, changeHeight = 24, 64
)

// Guard judges the moves of one client. Each move is one tick of the client's,
// whenever it arrives, so lag changes no verdict.
//
// A Guard does not know the keys held. It keeps the highest speeds that any
// keys could have given, and refuses a move beyond them, so it lets through a
// little more than the best honest run.
//
// The zero value is ready after Reset. A Guard must not be copied once it is in use.
type Guard struct {
	at    geom.Vec // where the last move ended
	known bool     // whether place describes at
	place place

	carry      float64 // the highest level speed left from the last move
	rise, sink float64 // the highest and lowest upward speed left from it

	moves   float64 // moves that ticks have not yet paid for
	jumps   int     // moves that recent jumps still have to last
	strides int     // level moves on a floor, in a row
	shoved  float64
	echoes  int
	behind  int  // ticks in mid-air that no move has accounted for
	aloft   bool // nothing is known to hold the player up
	caught  bool // the last move was refused

	gait    gaitMemory
	changes changes
	guess   guess
	pushes  pushes
}

// Reset tells g that the player has been put at a position, at rest.
func (g *Guard) Reset(at geom.Vec) {
	// Being pulled back must not be a way to stay up, or to earn moves.
	g.aloft = g.aloft && g.caught || g.Stalled()
	g.at, g.known, g.place, g.caught = at, false, place{}, false
	g.carry, g.rise, g.sink, g.strides, g.echoes, g.behind = 0, 0, 0, 0, 0, 0
}

// Tick tells g that a server tick has passed, and how the player may now move.
func (g *Guard) Tick(gait Gait) {
	g.moves = max(g.moves-clockRate, 0)
	if g.aloft || g.place.unsure {
		g.behind++
	}
	g.gait.tick(gait)
	g.pushes.tick()
	g.changes.tick()
}

// Push tells g that the client has been sent knockback, which it may add to
// its velocity or put in its place.
func (g *Guard) Push(v geom.Vec) {
	if v.Finite() {
		g.pushes.add(v)
		g.jumps = 0
	}
}

// BlockChanged tells g that the client may for a while see another block at p
// than the server does: because it changed, or because the client expects it
// to. Blocks far from the player are ignored.
func (g *Guard) BlockChanged(p geom.Pos) {
	if d := p.Center().Sub(g.at); d.Flat().Len() < changeReach && math.Abs(d.Y) < changeHeight {
		g.changes.add(spanOf(p, p))
		g.place.unsure = g.place.unsure || d.Len() < 2
	}
}

// BlocksChanged is BlockChanged for any of the blocks from a low corner to a high one.
func (g *Guard) BlocksChanged(low, high geom.Pos) {
	area := spanOf(low, high)
	if d := area.box().Nearest(g.at).Sub(g.at); d.Flat().Len() < changeReach && math.Abs(d.Y) < changeHeight {
		g.changes.add(area)
		g.place.unsure = g.place.unsure || d.Len() < 2
	}
}

// Stalled reports whether the player hangs in mid-air by holding moves back.
func (g *Guard) Stalled() bool { return g.behind > patience }

// Check judges a move of the player's feet. After any verdict but Fine, put
// the player back and call Reset. A player who is Flying or Stalled should be
// put lower down, or being put back would keep them up.
func (g *Guard) Check(w Blocks, from, to geom.Vec) Verdict {
	if !g.known || from != g.at {
		g.arrive(w, from, g.survey(w, from, from))
	}
	var verdict Verdict
	if from == to {
		verdict = g.stay(w)
	} else {
		verdict = g.move(w, from, to)
	}
	g.caught, g.guess.moves = verdict != Fine, max(g.guess.moves-1, 0)
	return verdict
}

// arrive records where the player is, and what can be done from there.
func (g *Guard) arrive(w Blocks, at geom.Vec, p place) {
	g.at, g.known, g.place = at, true, p
	g.guess.spent = g.guess.spent && (!p.floor || p.guessed)
	// A block placed on a player is no wall to them until they are clear of it,
	// even where they overlap by less than the leeway.
	if p.unsure {
		g.changes.renew(w, geom.Body(at, playerWidth, standHeight))
	}
	// A levitating player may rest against a ceiling.
	if g.aloft = !p.floor && !p.held && g.gait.best.Levitation == 0; !g.aloft {
		g.behind, g.echoes = 0, 0
	}
}

// stay judges a repeated position, which need not be a tick of the client's.
func (g *Guard) stay(w Blocks) Verdict {
	last := g.place
	g.arrive(w, g.at, g.survey(w, g.at, g.at))
	if g.aloft {
		g.place = last // a jump from the very edge is still to come
		if g.echoes++; g.echoes > mostEchoes {
			return Flying
		}
	}
	return Fine
}

func (g *Guard) move(w Blocks, from, to geom.Vec) Verdict {
	d, spare := to.Sub(from), g.pushes.total()
	sink := g.sink - spare.down
	if g.moves+1 > patience || !d.Finite() || d.Len() > longestMove || d.Y < min(sink-leeway, -fastestFall) {
		return TooFast
	}
	g.moves++

	// Before any block is read, rule out what nothing could excuse.
	speed, run := max(g.gait.best.Speed, playerSpeed)*sprintFactor, d.Flat().Len()
	if run > g.top(speed, sprintLeap)+spare.level+mostShove {
		return TooFast
	}
	next := g.survey(w, from, to)

	var used push
	rise := g.highest()
	vy := min(d.Y, rise)
	if d.Y > rise+leeway && (!next.floor || !g.mounts(w, from, d.Y, sink)) {
		vy, used.up = d.Y, d.Y-rise
		if rise < 0 && spare.stops > 0 {
			used.stops, used.up = 1, max(d.Y, 0)
		}
		if used.up > spare.up+leeway {
			return Flying
		}
	}

	leap, jumps := g.leap(w, to, d.Y, next)
	boxedIn := run > g.top(speed, leap) && g.place.floor && math.Abs(d.Y) <= touch && noHeadroom(w, from)
	if boxedIn { // A jump adds to a sprint even where it cannot rise.
		leap = sprintLeap
	}
	extra := max(run-g.top(speed, leap), 0)
	used.level = min(extra, spare.level)
	shoved := g.shoved + extra - used.level
	if shoved > mostShove {
		return TooFast
	}
	if !g.passes(w, from, to, next) {
		return ThroughWall
	}

	g.pushes.spend(used)
	g.strides = min(g.strides+1, sureStrides)
	if d.Y != 0 || boxedIn || !g.place.floor || g.place.held || g.place.bouncy || g.pushes.n > 0 || g.gait.best.Levitation > 0 {
		g.strides = 0
	}
	g.carry = g.carried(speed, leap, extra)
	g.jumps, g.shoved = max(jumps-1, 0), max(shoved-shoveRate, 0)
	g.echoes, g.behind = 0, max(g.behind-1, 0)
	// An effect may have ended for the client, and a ceiling may have stopped it.
	g.rise = max(g.gait.best.inAir(vy), Gait{}.inAir(vy), Gait{SlowFalling: g.gait.best.SlowFalling}.inAir(min(vy, 0)))
	if next.bouncy {
		g.rise = max(g.rise, -sink)
	}
	if g.place.wet {
		sink -= fastestSwim
	}
	g.sink = Gait{}.inAir(min(max(d.Y, sink), 0))
	g.arrive(w, to, next)
	return Fine
}

// highest returns the most that a move can rise with no push and no step. It
// goes by the gait of now, which a player who stood still may just have gained.
func (g *Guard) highest() float64 {
	rise := g.rise
	if g.place.guessed {
		rise = max(rise, 0)
	} else if g.place.floor {
		rise = max(rise, g.gait.best.jump())
	}
	if g.gait.best.Levitation > 0 {
		rise = max(rise, g.gait.best.inAir(0))
	}
	if g.place.wet {
		rise += strongestStroke
	}
	if g.place.held {
		rise = max(rise, g.place.lift)
	}
	return rise
}

// leastCarry is what the speed left from a move is never taken to be below. It
// is a third more than friction leaves of a sprint, to allow for jostling.
const leastCarry = 0.2

// top returns the longest level move that needs no push.
func (g *Guard) top(speed, leap float64) float64 {
	push := airControl * sprintFactor
	if g.place.floor || g.place.wet {
		push = traction(speed, plainSlip)
	}
	return max(g.carry, leastCarry) + push + leap + leeway
}

// carried returns the most speed that can be left after a move. The client may
// have counted itself on any block below or, unless it is plainly walking, in
// the air. The best of these counts.
func (g *Guard) carried(speed, leap, extra float64) float64 {
	v := max(g.carry, leastCarry) + extra
	if g.place.wet {
		v += current
	}
	carry := 0.0
	if g.strides < sureStrides {
		carry = float64((v + airControl*sprintFactor) * airDrag)
	}
	if g.place.floor || g.place.wet {
		for _, slip := range [...]float64{plainSlip, g.place.slip} {
			carry = max(carry, float64((v+traction(speed, slip)+leap)*slip*airDrag))
		}
	}
	return carry
}

// leap returns the speed that a sprint jump may have added to a move, and what
// g.jumps then becomes.
func (g *Guard) leap(w Blocks, to geom.Vec, dy float64, next place) (speed float64, jumps int) {
	const headroom = 3.1 // a ceiling below this cuts a jump short
	switch {
	case !g.place.floor || dy <= touch:
		return 0, g.jumps
	case next.floor && dy > 2*leeway, g.place.bouncy, g.place.held,
		Collides(w, geom.Body(to, playerWidth, headroom)):
		return sprintLeap, g.jumps
	case g.jumps <= jumpMoves*spareJumps:
		return sprintLeap, g.jumps + jumpMoves
	}
	return 0, g.jumps
}

// noHeadroom reports whether a ceiling touches a player's head in some pose.
func noHeadroom(w Blocks, at geom.Vec) bool {
	for _, height := range [...]float64{standHeight, crouchHeight, crawlHeight} {
		if Collides(w, geom.Body(at, playerWidth, height+leeway)) && !Collides(w, geom.Body(at, playerWidth, height)) {
			return true
		}
	}
	return false
}

// mounts reports whether a move that ends on a floor, dy above its start, can
// be a landing or a step up.
func (g *Guard) mounts(w Blocks, from geom.Vec, dy, sink float64) bool {
	if dy > StepHeight+leeway {
		return false
	}
	if dy <= leeway || g.place.floor && !g.place.guessed {
		return true
	}
	// A falling player may land and step up within one tick.
	feet := geom.Body(from, playerWidth, leeway).Stretch(geom.V(0, max(sink, dy-StepHeight)-leeway, 0))
	return Collides(w, feet) || g.changes.overlap(feet.Min, feet.Max)
}

// Hash returns a checksum of all that g's verdicts depend on.
func (g *Guard) Hash() uint64 {
	h := checksum(14695981039346656037)
	h.floats(g.at.X, g.at.Y, g.at.Z, g.place.slip, g.place.lift, g.carry, g.rise, g.sink, g.moves, g.shoved)
	h.bools(g.known, g.place.floor, g.place.bouncy, g.place.held, g.place.wet, g.place.unsure, g.aloft, g.caught)
	h.ints(g.jumps, g.strides, g.echoes, g.behind, g.gait.left, g.pushes.n, len(g.changes))
	for _, gait := range [...]Gait{g.gait.best, g.gait.since} {
		h.floats(gait.Speed)
		h.ints(gait.JumpBoost, gait.Levitation)
		h.bools(gait.SlowFalling)
	}
	if q := &g.guess; q.moves > 0 || q.spent || g.place.guessed {
		h.box(q.box())
		h.ints(q.moves)
		h.bools(q.spent, g.place.guessed)
	}
	for _, p := range g.pushes.list[:g.pushes.n] {
		h.floats(p.level, p.up, p.down)
		h.ints(p.stops, p.left)
	}
	for _, c := range g.changes {
		h.box(c.box())
		h.ints(c.left)
	}
	return uint64(h)
}

// checksum mixes whole words, which hash/fnv could only do with an allocation.
type checksum uint64

func (h *checksum) word(v uint64) {
	*h = (*h ^ checksum(v)) * 1099511628211
	*h ^= *h >> 32
}

func (h *checksum) floats(values ...float64) {
	for _, v := range values {
		h.word(math.Float64bits(v))
	}
}

func (h *checksum) box(b geom.Box) { h.floats(b.Min.X, b.Min.Y, b.Min.Z, b.Max.X, b.Max.Y, b.Max.Z) }

func (h *checksum) ints(values ...int) {
	for _, v := range values {
		h.word(uint64(v))
	}
}

func (h *checksum) bools(values ...bool) {
	var bits uint64
	for i, v := range values {
		if v {
			bits |= 1 << i
		}
	}
	h.word(bits)
}
