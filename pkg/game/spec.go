package game

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/experience"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// rulesVersion rises whenever a change to the engine or to this package makes
// the same inputs play out differently. Recorded matches in the tests guard it.
const rulesVersion = 2

// Spec describes a game. C is the struct of its settings, read from
// games.<name> in config.yml; M is the struct of its text.Template lines, read
// from messages.<name>. Keys are the fields' names in kebab-case.
type Spec[C, M any] struct {
	Name    string // lower case with hyphens, as in "mace-roulette"
	Title   string
	Aliases []string  // other names that /play accepts
	Icon    item.Type // stands for it in the lobby
	// Version must rise whenever the same inputs would play out differently.
	Version  int
	Commands []Command
	// Modes are the ways to play it, the default first. Owners can add more, also to a game that has none.
	Modes []Mode[C]
	// Stats are the figures that it counts with [Match.AddStat].
	Stats []Stat
	// Permissions are the names that it asks [Match.Permitted] about, such as "second-life".
	Permissions []string
	// Objectives names what [Match.Achieve] counts, such as "Pages". The web page then shows that figure.
	Objectives string

	// The defaults. A limit left at zero is 2 to 12 players, a countdown of 10 s, or 10 minutes.
	Limits   Limits
	Config   C
	Messages M
	Help     text.Template // a few lines that explain the game at the start
	// Languages, if set, holds translations that come with the game: files such as es.yml and
	// pt_br.yml, in any folder, written as an owner's are. An embed.FS does.
	Languages fs.FS

	// Arena builds the built-in arena, one map for each world. It is called at
	// most once for each config and mode, and must give the same maps each time.
	// Players start in the first, at its "spawn" markers in turn.
	Arena func(C) []*world.Map
	// Markers are those that the game reads, besides "spawn" and "spectator", so that owners can bring their own maps.
	Markers []Marker
	// Needs, if set, returns the markers that it reads only under some settings. An owner's
	// map is played in the modes whose needs it meets, unless it meets those of one that needs more.
	Needs func(C) []Marker
	// Check, if set, refuses settings that do not fit the arenas in the pool. [At] gives its errors their lines.
	Check func(C, []Outline) error
	// Kits, if set, returns those that players choose from during the countdown, with an item
	// or /kit. Each has theirs when Play is called.
	Kits func(C) Kits
	// CheckLimits, if set, refuses limits that the rules cannot be played under, such as a number of teams.
	CheckLimits func(Limits) error
	// Prepare, if set, is called when a match is made, before anyone is in it.
	Prepare func(*Match, C, M)
	// Spawn, if set, chooses where each player starts, in place of the markers.
	Spawn func(*Match, C) geom.Location
	// SpawnFor is Spawn for a game that must know whom it places. It is used if both are set.
	SpawnFor func(*Match, C, Entrant) geom.Location
	// Play is called when the countdown ends. It declares the rules, and returns.
	Play func(*Match, C, M)
}

var gameName = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

// New makes a game. It panics if the spec lacks a proper Name, an Arena or Play.
func New[C, M any](spec Spec[C, M]) Game {
	if !gameName.MatchString(spec.Name) || spec.Arena == nil || spec.Play == nil {
		panic(fmt.Sprintf("game %q needs a Name in lower case with hyphens, an Arena and Play", spec.Name))
	}
	l := spec.Limits
	limits := match.Limits{
		MinPlayers: cmp.Or(l.MinPlayers, 2), MaxPlayers: cmp.Or(l.MaxPlayers, 12),
		CountdownDuration: cmp.Or(l.CountdownDuration, 10*time.Second), TimeLimit: cmp.Or(l.TimeLimit, 10*time.Minute),
		TeamSize: l.TeamSize, Rated: l.Rated, FriendlyFire: l.FriendlyFire, Combat: cmp.Or(l.Combat, ModernCombat),
	}
	if limits.Combat != ModernCombat && limits.Combat != ClassicCombat {
		panic(fmt.Sprintf("game %q has the Combat %q: use game.ModernCombat or game.ClassicCombat", spec.Name, l.Combat))
	}
	if err := cmp.Or(checkModes(spec.Modes), checkStats(spec.Stats), checkPermissions(spec.Permissions)); err != nil {
		panic(fmt.Sprintf("game %q: %v", spec.Name, err))
	}
	if spec.Kits != nil {
		spec.Commands = append(slices.Clone(spec.Commands), kitCommand)
	}
	lines := defaultLines
	lines.Help = spec.Help
	info := Info{
		Name: spec.Name, Title: cmp.Or(spec.Title, spec.Name), Aliases: spec.Aliases, Icon: cmp.Or(spec.Icon, item.IronSword),
		Version: fmt.Sprintf("%d.%d", rulesVersion, spec.Version), Commands: spec.Commands, Stats: spec.Stats, Objectives: spec.Objectives,
	}
	d := &definition[C, M]{
		spec:     spec,
		offer:    config.DefineOffer("games."+spec.Name, each(spec.Modes, Mode[C].builtIn)),
		limits:   config.Define("games."+spec.Name, limits),
		config:   config.Define("games."+spec.Name, spec.Config),
		bots:     config.Define("games."+spec.Name, botSettings{BotSkill: "normal"}),
		lines:    config.Define("messages."+spec.Name, lines).Inherit(sharedLinesKey),
		messages: config.Define("messages."+spec.Name, spec.Messages).Translated(spec.Languages),
	}
	info.Markers = d.markersOfAll(Limits(limits))
	d.info = info.hosted()
	return &published{info, d}
}

// definition is the side of a game that the network sees.
type definition[C, M any] struct {
	info     match.Info
	spec     Spec[C, M]
	limits   *config.Key[match.Limits]
	config   *config.Key[C]
	offer    *config.Key[config.Offer]
	bots     *config.Key[botSettings]
	lines    *config.Key[Lines]
	messages *config.Key[M]
}

func (d *definition[C, M]) Info() match.Info { return d.info }

func (d *definition[C, M]) Sections() []config.Section {
	return []config.Section{d.limits, d.bots, d.config, d.offer, pacingKey, rewardsKey, mapfile.Section, sharedLinesKey, d.lines, d.messages, noticesKey, shopLinesKey, kitLinesKey}
}

func (d *definition[C, M]) Load(cfg *config.Config) (match.Rules, error) {
	return config.Derive(cfg, d, d.load)
}

// bind returns the rules of one mode, whose config is cfg.
func (d *definition[C, M]) bind(cfg *config.Config, limits match.Limits, arenas []arena) (*rules, error) {
	if err := cfg.Explain(d.limits, d.checkLimits(Limits(limits))); err != nil {
		return nil, err
	}
	if d.spec.Check != nil {
		var outlines []Outline
		for _, a := range arenas {
			a.Teams = teamsOf(limits)
			outlines = append(outlines, a.Outline)
		}
		if err := cfg.Explain(d.config, d.spec.Check(d.config.In(cfg), outlines)); err != nil {
			return nil, err
		}
	}
	return d.bindChecked(cfg, limits, arenas), nil
}

// bindChecked is bind for settings that are known to suit the limits and the arenas.
func (d *definition[C, M]) bindChecked(cfg *config.Config, limits match.Limits, arenas []arena) *rules {
	s, settings, messages := d.spec, d.config.In(cfg), d.messages.In(cfg)
	r := &rules{
		info: d.Info(), arenas: arenas, limits: limits, lines: d.lines.In(cfg), bots: d.bots.In(cfg),
		pacing: pacingKey.In(cfg), rewards: rewardsKey.In(cfg), notices: noticesKey.In(cfg),
		shopLines: shopLinesKey.In(cfg), kitLines: kitLinesKey.In(cfg),
		play: func(m *Match) { s.Play(m, settings, messages) },
	}
	r.permissions = s.Permissions
	if s.Kits != nil {
		r.kits = append(Kits{}, s.Kits(settings)...)
	}
	if s.Prepare != nil {
		r.prepare = func(m *Match) { s.Prepare(m, settings, messages) }
	}
	if s.SpawnFor != nil {
		r.spawn = func(m *Match, who Entrant) geom.Location { return s.SpawnFor(m, settings, who) }
	} else if s.Spawn != nil {
		r.spawn = func(m *Match, _ Entrant) geom.Location { return s.Spawn(m, settings) }
	}
	return r
}

func (d *definition[C, M]) checkLimits(l Limits) error {
	switch {
	case l.TeamSize == 0 && d.spec.Limits.TeamSize > 0:
		return At("team-size", fmt.Errorf("%s is played in teams; with 1, each player is a team", d.info.Title))
	case d.spec.CheckLimits != nil:
		return d.spec.CheckLimits(l)
	}
	return nil
}

// rules is one mode of a game, bound to a config.
type rules struct {
	info    match.Info
	limits  match.Limits
	bots    botSettings
	lines   Lines
	pacing  pacing
	rewards experience.Rates
	notices notices
	arenas  []arena
	// onBuiltIn binds the same mode to its built-in arena alone.
	onBuiltIn func() *rules

	permissions []string
	kits        Kits // nil unless the spec has Kits
	kitLines    kitLines
	shopLines   shopLines

	mode  string       // the name of the one that these are the rules of
	title string       // of the game and the mode
	modes []match.Mode // all of the game's

	prepare, play func(*Match)
	spawn         func(*Match, Entrant) geom.Location
}

func (r *rules) Limits() match.Limits { return r.limits }
