package language

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// TimeMessages spell a length of time.
type TimeMessages struct {
	Days, Hours, Minutes, Seconds text.Template
	Both                          text.Template `doc:"Joins the largest unit and the next."`
}

// TimeSection is the part of the config that [Duration] reads.
var TimeSection = config.Define("messages.time", TimeMessages{
	Days: "{count}d", Hours: "{count}h", Minutes: "{count}m", Seconds: "{count}s", Both: "{first} {second}",
}).Doc("Lengths of time, as in a ban or in /history.")

// Duration gives a time in its largest unit and the next, as in "6d 23h". It is at least a second.
func Duration(cfg *config.Config, d time.Duration) text.Text {
	say := TimeSection.In(cfg)
	units, lines := []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second}, []text.Template{say.Days, say.Hours, say.Minutes, say.Seconds}
	i := 0
	for i < len(units)-2 && d.Round(units[i+2]) < units[i] {
		i++
	}
	d = max(d.Round(units[i+1]), time.Second)
	large, small := lines[i].With("count", int(d/units[i])), lines[i+1].With("count", int(d%units[i]/units[i+1]))
	switch {
	case d < units[i]:
		return small
	case d%units[i] == 0:
		return large
	}
	return say.Both.With("first", large, "second", small)
}
