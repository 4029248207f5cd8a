package config_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type limits struct {
	MinPlayers int `doc:"Fewest players." min:"1" max:"100"`
	MaxPlayers int `min:"1" max:"100"`
}

func (l limits) Validate() error {
	if l.MinPlayers > l.MaxPlayers {
		return config.At("min-players", fmt.Errorf("%d is more than max-players", l.MinPlayers))
	}
	return nil
}

type shrink struct {
	Size     float64
	Duration time.Duration
}

type schedule []shrink

func (s schedule) Validate() error {
	var errs []error
	for i := 1; i < len(s); i++ {
		if s[i].Size >= s[i-1].Size {
			errs = append(errs, config.At(fmt.Sprintf("%d.size", i), errors.New("the border must shrink")))
		}
	}
	return errors.Join(errs...)
}

// loot is a name, or keys with a name and a count.
type loot struct {
	Item  string `oneof:"bread,bow"`
	Count int    `min:"1"`
}

func (l *loot) UnmarshalConfig(decode func(any) error) error {
	type keys loot
	*l = loot{Item: "bread", Count: 1}
	if decode(&l.Item) == nil {
		if l.Item != "bread" && l.Item != "bow" { // The tag binds only the keys.
			return fmt.Errorf("unknown item %q", l.Item)
		}
		return nil
	}
	return decode((*keys)(l))
}

type game struct {
	limits
	Wait     time.Duration `max:"1h"`
	Radius   int
	Seed     int64
	Small    uint8
	Hungry   bool
	Mode     string `oneof:"kill,punch"`
	Schedule schedule
	Bonus    map[int]float64 `min:"0"`
	Loot     map[string][]loot
	Centre   *shrink
	Glow     text.Color
	Hidden   int `yaml:"-"`
	MOTDLine string
	Other    int `yaml:"renamed"`
}

type lines struct {
	Kill  text.Template `vars:"weapon"`
	Rules []text.Template
}

var (
	gameKey = config.Define("games.duel", game{
		limits: limits{2, 12}, Wait: 10 * time.Second, Mode: "kill", Glow: text.Red,
		Schedule: schedule{{300, time.Minute}, {100, time.Minute}},
		Bonus:    map[int]float64{8: 1.5},
		Centre:   &shrink{Size: 5},
	})
	extraKey = config.Define("games.duel", struct{ Extra int }{7})
	linesKey = config.Define("messages.duel", lines{Kill: "{killer} killed %VICTIM%", Rules: []text.Template{"Last {seconds}s"}})
	sections = []config.Section{config.Admins, gameKey, extraKey, linesKey, gameKey}
)

func load(t *testing.T, file string) *config.Config {
	t.Helper()
	cfg, err := config.Parse("c.yml", []byte(file), sections...)
	require.NoError(t, err)
	return cfg
}

// duel puts lines under games.duel, starting on line 3.
func duel(lines ...string) string {
	return "games:\n  duel:\n    " + strings.Join(lines, "\n    ") + "\n"
}
