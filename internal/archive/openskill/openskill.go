// Package openskill estimates players' skill from the results of their rounds. It is the
// Plackett-Luce model of Weng and Lin's Bayesian online ranking (JMLR 12, 2011, algorithm 4),
// with the constants and the drift that the OpenSkill libraries use.
//
// It holds no state, and any goroutine may call it.
package openskill

import "math"

const (
	// Beta is how much a performance varies about the skill behind it.
	Beta = 25.0 / 6
	// tau is how far a skill may drift between rounds, so that no estimate sets for good.
	tau = 25.0 / 300
	// kappa is the least share of its variance that an estimate keeps in one round.
	kappa = 0.0001
)

// Skill is an estimate: a normal distribution with mean Mu and deviation Sigma.
type Skill struct{ Mu, Sigma float64 }

// Newcomer returns the skill of a player of whom nothing is known.
func Newcomer() Skill { return Skill{Mu: 25, Sigma: 25.0 / 3} }

// Team is one side of a round. It has at least one player.
type Team struct {
	Players []Skill
	// Rank is lower for a better result, and equal for a tie.
	Rank int
}

// Rate returns the skill of each player of each team after a round.
func Rate(teams []Team) [][]Skill {
	means, variances, scale := make([]float64, len(teams)), make([]float64, len(teams)), 0.0
	for i, t := range teams {
		for _, s := range t.Players {
			means[i] += s.Mu
			variances[i] += s.variance()
		}
		scale += variances[i] + Beta*Beta
	}
	scale = math.Sqrt(scale)

	// A ranking is a series of contests: each rank is won among the teams that did no better.
	strengths, field, tied := make([]float64, len(teams)), make([]float64, len(teams)), make([]float64, len(teams))
	for i, t := range teams {
		strengths[i] = math.Exp(means[i] / scale)
		for contest, winner := range teams {
			if t.Rank >= winner.Rank {
				field[contest] += strengths[i]
			}
			if t.Rank == winner.Rank {
				tied[contest]++
			}
		}
	}

	after := make([][]Skill, len(teams))
	for i, t := range teams {
		surprise, information := 1/tied[i], 0.0
		for contest, winner := range teams {
			if t.Rank >= winner.Rank {
				chance := strengths[i] / field[contest]
				surprise -= chance / tied[contest]
				information += chance * (1 - chance) / tied[contest]
			}
		}
		damping := math.Sqrt(variances[i]) / scale
		for _, s := range t.Players {
			v := s.variance()
			after[i] = append(after[i], Skill{
				Mu:    s.Mu + v/scale*surprise,
				Sigma: math.Sqrt(v * max(1-v/(scale*scale)*damping*information, kappa)),
			})
		}
	}
	return after
}

// variance is that of the estimate, with one round's drift.
func (s Skill) variance() float64 { return s.Sigma*s.Sigma + tau*tau }
