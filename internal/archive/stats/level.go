package stats

// MaxLevel is the highest level.
const MaxLevel = 100

// Level 2 costs firstStep experience, and each later level stepGrowth more
// than the one before.
const (
	firstStep  = 100
	stepGrowth = 20
)

// Level returns the level, from 1 to MaxLevel, that this much experience
// gives, and the share of the way to the next, which is 1 at MaxLevel.
func Level(experience int) (level int, progress float64) {
	left := max(experience, 0)
	for level = 1; level < MaxLevel; level++ {
		step := firstStep + stepGrowth*(level-1)
		if left < step {
			return level, float64(left) / float64(step)
		}
		left -= step
	}
	return MaxLevel, 1
}

// ExperienceFor returns the experience at which a level is reached.
func ExperienceFor(level int) int {
	steps := min(max(level, 1), MaxLevel) - 1
	return steps*firstStep + stepGrowth*steps*(steps-1)/2
}
