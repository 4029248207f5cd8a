package matchmaker

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/openskill"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

const (
	population     = 10_000
	arrivalsPerSec = 5 // players
)

type simulatedPlayer struct {
	skill    float64 // the truth
	estimate openskill.Skill
}

// simulation has players queue for a rule of two teams, at random moments.
type simulation struct {
	rule    Rule
	random  *rand.Rand
	parties [][]*simulatedPlayer // a ticket's id is its index here
}

// newSimulation draws skills as OpenSkill expects them to be spread. A fifth of the players are
// in parties of two to a team's size, with friends of any skill. known gives each their true rating.
func newSimulation(rule Rule, players int, known bool) *simulation {
	s := &simulation{rule: rule, random: rand.New(rand.NewPCG(1, 2))}
	for made := 0; made < players; {
		party := make([]*simulatedPlayer, 1)
		if made < players/5 && rule.TeamSize > 1 {
			party = make([]*simulatedPlayer, 2+s.random.IntN(rule.TeamSize-1))
		}
		for i := range party {
			prior := openskill.Newcomer()
			if party[i] = (&simulatedPlayer{skill: prior.Mu + prior.Sigma*s.random.NormFloat64(), estimate: prior}); known {
				party[i].estimate.Mu = party[i].skill
			}
		}
		s.parties, made = append(s.parties, party), made+len(party)
	}
	return s
}

func (s *simulation) ticket(party int, since time.Time) Ticket {
	t := Ticket{ID: strconv.Itoa(party), Players: len(s.parties[party]), Since: since}
	for _, p := range s.parties[party] {
		t.Rating += stats.Rating{Mu: p.estimate.Mu}.Points()
	}
	t.Rating /= t.Players
	return t
}

// seatDue does what a lobby does: it reads the head of a queue until nothing more is due.
// It returns the tickets that are left.
func seatDue(rule Rule, queue []Ticket, now time.Time, seat func(Proposal)) []Ticket {
	for plan := (Plan{Unfinished: true}); plan.Unfinished; {
		read := min(len(queue), rule.Window()+(MostMatches-1)*rule.MaxPlayers)
		plan = Choose(rule, Queue{Tickets: queue[:read], Longer: read < len(queue)}, now)
		seated := map[string]bool{}
		for _, p := range plan.Proposals {
			for _, t := range p.Tickets {
				seated[t.ID] = true
			}
			seat(p)
		}
		kept := slices.DeleteFunc(slices.Clone(queue[:read]), func(t Ticket) bool { return seated[t.ID] })
		queue = queue[read-len(kept):]
		copy(queue, kept)
	}
	return queue
}

// outcome has the stronger side's chance in each match and each player's wait in seconds, both sorted.
type outcome struct {
	chances, waits []float64
	unseated       int // players
}

func percentile(sorted []float64, p int) float64 { return sorted[(len(sorted)-1)*p/100] }

// playOnce has everyone queue once, and goes on for two minutes after the last has come.
// A lobby looks at a queue when a ticket arrives, and once a second.
func (s *simulation) playOnce(learn bool) (o outcome) {
	var queue []Ticket
	now, arrivals := noon, s.random.Perm(len(s.parties))
	pass := func() {
		queue = seatDue(s.rule, queue, now, func(p Proposal) {
			var sides [2][]*simulatedPlayer
			for i, t := range p.Tickets {
				party, _ := strconv.Atoi(t.ID)
				for j, player := range s.parties[party] {
					sides[p.Teams[i][j]-1] = append(sides[p.Teams[i][j]-1], player)
					o.waits = append(o.waits, now.Sub(t.Since).Seconds())
				}
			}
			chance := chanceOfFirst(sides)
			if o.chances = append(o.chances, max(chance, 1-chance)); learn {
				rate(sides, s.random.Float64() < chance)
			}
		})
	}
	wait := func(until time.Time) {
		for now = now.Add(time.Second); now.Before(until); now = now.Add(time.Second) {
			pass()
		}
		now = until
	}
	between := float64(time.Second) * population / arrivalsPerSec / float64(len(arrivals))
	for _, party := range arrivals {
		wait(now.Add(time.Duration(s.random.ExpFloat64() * between)))
		queue = append(queue, s.ticket(party, now))
		pass()
	}
	wait(now.Add(2 * time.Minute))
	o.unseated = Proposal{Tickets: queue}.Players()
	slices.Sort(o.chances)
	slices.Sort(o.waits)
	return o
}

// chanceOfFirst is the chance that the first side wins, by true skill: each side
// performs at the sum of its skills, give or take Beta.
func chanceOfFirst(sides [2][]*simulatedPlayer) float64 {
	var lead float64
	for i, side := range sides {
		for _, p := range side {
			lead += p.skill * float64(1-2*i)
		}
	}
	return (1 + math.Erf(lead/(2*openskill.Beta))) / 2
}

func rate(sides [2][]*simulatedPlayer, firstWon bool) {
	teams := []openskill.Team{{Rank: 2}, {Rank: 1}}
	if firstWon {
		teams[0].Rank = 0
	}
	for i, side := range sides {
		for _, p := range side {
			teams[i].Players = append(teams[i].Players, p.estimate)
		}
	}
	for i, after := range openskill.Rate(teams) {
		for j, p := range sides[i] {
			p.estimate = after[j]
		}
	}
}

func TestPlayersOfKnownSkillSoonGetCloseMatches(t *testing.T) {
	for _, size := range []int{1, 2, 4} {
		o := newSimulation(ratedRule(size), population, true).playOnce(false)
		require.LessOrEqual(t, percentile(o.chances, 90), 0.6, "teams of %d", size)
		require.Less(t, percentile(o.waits, 50), 20.0, "teams of %d", size)
		require.LessOrEqual(t, percentile(o.waits, 100), 90.0, "teams of %d", size)
		require.LessOrEqual(t, o.unseated, size, "only a last ticket with no opponent is left")
	}
}

func BenchmarkTableRatedMatches(b *testing.B) {
	for _, size := range []int{1, 2, 4} {
		rule, name := ratedRule(size), fmt.Sprintf("Rated %d v %d: ", size, size)
		known := newSimulation(rule, population, true).playOnce(false)
		learning, learnt := newSimulation(rule, population, false), outcome{}
		for range 50 {
			learnt = learning.playOnce(true)
		}
		rule.Rated, rule.BotFillAfter = false, 0
		blind := newSimulation(rule, population, true).playOnce(false)
		for _, row := range []testenv.Row{
			{What: "the stronger side's chance, p90", Figure: 100 * percentile(known.chances, 90), Unit: "%", Most: 60},
			{What: "the same, p50", Figure: 100 * percentile(known.chances, 50), Unit: "%", Most: testenv.NoTarget},
			{What: "p90 with ratings learnt in 50 rounds", Figure: 100 * percentile(learnt.chances, 90), Unit: "%", Most: testenv.NoTarget},
			{What: "the same, p50", Figure: 100 * percentile(learnt.chances, 50), Unit: "%", Most: testenv.NoTarget},
			{What: "p90 in order of arrival", Figure: 100 * percentile(blind.chances, 90), Unit: "%", Most: testenv.NoTarget},
			{What: "the same, p50", Figure: 100 * percentile(blind.chances, 50), Unit: "%", Most: testenv.NoTarget},
			{What: "median wait", Figure: percentile(known.waits, 50), Unit: "s", Most: 20},
			{What: "longest wait", Figure: percentile(known.waits, 100), Unit: "s", Most: testenv.NoTarget},
			{What: "left at the end", Figure: float64(known.unseated), Unit: "players", Most: testenv.NoTarget},
		} {
			row.What = name + row.What
			row.Report(b)
		}
	}
}

// A pass seats every ticket that is due, of a queue in which all have waited half a minute.
func BenchmarkTableMatchmakerPass(b *testing.B) {
	rated, unrated := ratedRule(2), ratedRule(2)
	unrated.Rated = false
	for _, rule := range []Rule{rated, unrated} {
		pass := func(tickets int) func() {
			s, queue := newSimulation(rule, 2*tickets, true), []Ticket{}
			for _, party := range s.random.Perm(len(s.parties))[:tickets] {
				queue = append(queue, s.ticket(party, noon))
			}
			return func() {
				if left := seatDue(rule, slices.Clone(queue), noon.Add(30*time.Second), func(Proposal) {}); len(left) > 50 {
					b.Fatalf("%d of %d tickets were not seated", len(left), tickets)
				}
			}
		}
		short, long := testenv.Medians(31, pass(1000), pass(10_000))
		testenv.Row{
			What:   "A pass over 10,000 tickets, " + map[bool]string{true: "rated", false: "unrated"}[rule.Rated],
			Figure: long / 1000, Baseline: short / 1000, Unit: "ms", Against: "1,000", Most: 15,
		}.Report(b)
	}
}
