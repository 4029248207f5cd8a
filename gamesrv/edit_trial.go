package gamesrv

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// mostTrialPlayers bounds the bots in a trial, unless the mode needs more to start.
const mostTrialPlayers = 24

// trial is a round with bots on a map that need not have been saved. It has no journal, and its result is dropped.
type trial struct {
	runner  match.Runner
	admin   uuid.UUID
	bots    int
	inputs  []match.Input
	greeted bool
}

func (t *trial) input(action any) {
	t.inputs = append(t.inputs, match.Input{Player: t.admin, Action: action})
}

// withEdited is the stored maps, with one that is being edited in place of its namesake.
type withEdited struct {
	mapfile.Store
	edited mapfile.Arena
}

// Arenas implements mapfile.Store, for the edited map's game alone.
func (s withEdited) Arenas(game string) []mapfile.Arena {
	return append(slices.DeleteFunc(s.Store.Arenas(game), func(a mapfile.Arena) bool { return a.Name == s.edited.Name }), s.edited)
}

// try starts a trial in a mode, or else in the first that plays the map.
func (l *editLoop) try(typed string) {
	say := l.lines()
	if l.game == mapfile.Lobby {
		l.say(say.NoTrial)
		return
	}
	if lacking := l.editor.Lacks(); lacking != nil {
		l.editor.SayWhatLacks()
		return
	}
	rules, err := l.trialRules()
	if err != nil {
		l.say(say.CannotTry, "cause", err.Error())
		return
	}
	modes, names := match.Modes(rules), []string{}
	for _, mode := range modes {
		names = append(names, mode.Name)
	}
	if named := slices.Index(names, strings.ToLower(typed)); typed != "" && named < 0 {
		l.say(say.NoMode, "mode", typed, "modes", strings.Join(names, ", "))
		return
	} else if typed != "" {
		modes = modes[named : named+1]
	}
	i := slices.IndexFunc(modes, func(m match.Mode) bool { return slices.Contains(m.Rules.Arenas(), l.name) })
	if i < 0 {
		l.say(say.NotInMode)
		return
	}
	l.startTrial(modes[i])
	l.reconnect()
}

// trialRules returns the game's rules as they would be after a save.
func (l *editLoop) trialRules() (rules match.Rules, err error) {
	edited := mapfile.Arena{Name: l.name, Stored: true}
	for i, yaml := range l.editor.YAML() {
		file, err := mapfile.Parse(l.editor.Worlds[i].Path, l.editor.Worlds[i].Bytes(), yaml)
		if err != nil {
			return nil, err
		}
		edited.Worlds = append(edited.Worlds, file)
	}
	book, stored := l.shard.games.current()[l.game], mapstore.In(l.shard.env.Config())
	l.watch.Load(func() { rules, err = book.With(withEdited{stored, edited}) })
	return rules, err
}

func (l *editLoop) startTrial(mode match.Mode) {
	who, limits := l.admin.Profile(), mode.Rules.Limits()
	t := &trial{admin: who.ID, bots: max(min(limits.MaxPlayers, mostTrialPlayers), limits.MinPlayers) - 1}
	setup := match.Setup{Match: l.record.ID, Mode: mode.Name, Seed: rand.Uint64(), Arena: l.name, Private: true, Seats: []match.Seat{{ID: who.ID, Name: who.Name}}}
	for _, name := range (cluster.Match{Bots: t.bots}).BotNames() {
		setup.Seats = append(setup.Seats, match.Seat{ID: uuid.NewMD5(uuid.Nil, []byte(name)), Name: name, Bot: true})
	}
	l.watch.Load(func() { t.runner = l.watch.Runner(mode.Rules.Start(setup)) })
	l.trial = t
}

func (l *editLoop) stepTrial() {
	t := l.trial
	events := t.runner.Step(t.inputs)
	if t.inputs = nil; !t.greeted {
		t.greeted = true
		l.say(l.lines().Trying, "count", t.bots)
	}
	if slices.ContainsFunc(events, func(e match.Event) bool { _, over := e.(match.Released); return over }) {
		l.endTrial()
	}
}

func (l *editLoop) endTrial() {
	l.trial = nil
	l.reconnect()
}
