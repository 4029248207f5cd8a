package bot

import "github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"

const (
	sprintModifier = "sprinting"
	// The operations of a modifier: add, add a share of the base, multiply.
	addValue, addShare, multiply = 0, 1, 2
)

type modifier struct {
	amount    float64
	operation int
}

// attribute is a base value and its modifiers, by name.
type attribute struct {
	base      float64
	modifiers map[string]modifier
}

func (a attribute) value() float64 {
	sums := [...]float64{addValue: a.base, addShare: 1, multiply: 1}
	for _, m := range a.modifiers {
		if m.operation == multiply {
			sums[multiply] *= 1 + m.amount
		} else {
			sums[m.operation] += m.amount
		}
	}
	return sums[addValue] * sums[addShare] * sums[multiply]
}

func playerAttributes() map[string]attribute {
	return map[string]attribute{
		"movement_speed": {base: 0.1, modifiers: map[string]modifier{}},
		"jump_strength":  {base: 0.42},
		"attack_speed":   {base: 4},
	}
}

// onAttributes replaces each attribute whole, so a modifier that the client added itself is lost.
func (c *client) onAttributes(r *wire.Reader) {
	e := c.livingTarget(r)
	for range r.Count() {
		name, a := c.registries.Entry(r, "attribute"), attribute{r.Double(), map[string]modifier{}}
		for range r.Count() {
			id, m := r.Name(), modifier{r.Double(), r.Index("operation", 3)}
			if _, seen := a.modifiers[id]; seen {
				wire.Failf("attribute %s has the modifier %s twice", name, id)
			}
			a.modifiers[id] = m
		}
		if e == &c.Self {
			c.attributes[name] = a
		}
	}
}

// setSprinting starts or stops a sprint. The flag that a server sends does not
// pass through here, so it adds and removes no modifier.
func (c *client) setSprinting(on bool) {
	c.Self.Sprinting = on
	modifiers := c.attributes["movement_speed"].modifiers
	if delete(modifiers, sprintModifier); on {
		modifiers[sprintModifier] = modifier{sprintBoost, multiply}
	}
}
