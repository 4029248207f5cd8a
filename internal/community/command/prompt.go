package command

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	"go.minekube.com/brigodier"
	"golang.org/x/time/rate"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// runTimeout bounds a handler's wait for Redis.
	runTimeout = 3 * time.Second
	// Most commands cost a trip to Redis. These limits are well above what a person types.
	commandRate, commandBurst = 4, 12
	// A client asks for completions at every key.
	completionRate, completionBurst = 20, 40
	maxSuggestions                  = 100
)

// Prompt is one player's use of a Set.
type Prompt[P Player] struct {
	set                   *Set[P]
	player                P
	commands, completions *rate.Limiter
	under                 *config.Config // at the last action

	mu    sync.Mutex // guards shown, and writes to set
	shown mc.Packet  // the tree that the client has
}

// Prompt returns a prompt for a player's connection.
func (s *Set[P]) Prompt(p P) *Prompt[P] {
	prompt := &Prompt[P]{
		set:         s.current(),
		player:      p,
		commands:    rate.NewLimiter(commandRate, commandBurst),
		completions: rate.NewLimiter(completionRate, completionBurst),
	}
	prompt.Tree()
	return prompt
}

// Use changes the player's commands, as when they go from one game to another.
// Post the new Tree afterwards.
func (p *Prompt[P]) Use(s *Set[P]) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.set = s
}

// Tree returns the packet that tells the client which commands it has.
func (p *Prompt[P]) Tree() mc.Packet {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.shown = p.set.tree(RightsOf(p.set.env, p.player))
	return p.shown
}

// Refresh sends the client its commands again, if the player's rights have changed them. Any goroutine may call it.
func (p *Prompt[P]) Refresh() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if tree := p.set.tree(RightsOf(p.set.env, p.player)); tree != p.shown {
		p.shown = tree
		p.player.Post(tree)
	}
}

// Handle deals with an mc.Command or an mc.Complete, and reports whether the action was one.
func (p *Prompt[P]) Handle(ctx context.Context, action mc.Action) bool {
	if now, cfg := p.set.current(), p.set.env.Config(); now != p.set || cfg != p.under {
		p.Use(now)
		p.under = cfg
		p.Refresh()
	}
	switch a := action.(type) {
	case mc.Command:
		p.run(ctx, strings.TrimPrefix(a.Line, "/"))
	case mc.Complete:
		if p.completions.Allow() {
			p.player.Post(p.complete(ctx, a))
		}
	default:
		return false
	}
	return true
}

func (p *Prompt[P]) run(ctx context.Context, line string) {
	s, cfg := p.set, p.set.env.Config()
	say := messagesKey.In(cfg)
	if !p.commands.Allow() {
		Tell(p.player, say.TooFast.With())
		return
	}
	last, parsed := s.parse(ctx, line)
	c, has := s.ends[last], RightsOf(s.env, p.player)
	if c == nil || parsed.Reader.CanRead() || !has.Has(c.Permission) {
		Tell(p.player, s.explain(say, last, line, has))
		return
	}
	call := &Call[P]{Player: p.player, Config: cfg, Line: c.words(), set: s, args: map[string]string{}}
	for _, t := range terms(c.Usage) {
		if value := parsed.Context.String(t.name); t.argument && value != "" {
			call.args[t.name] = value
			call.Line += " " + value
		}
	}
	if c.Background {
		go s.call(ctx, c, call)
	} else {
		s.call(ctx, c, call)
	}
}

func (s *Set[P]) call(ctx context.Context, c *Command[P], call *Call[P]) {
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.Timeout, runTimeout))
	defer cancel()
	var err error
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
		if err != nil {
			s.env.Log.Warn("command failed", "command", c.words(), "player", call.Player.Profile().Name, "error", err)
			call.Reply(messagesKey.In(call.Config).Failed.With())
		}
	}()
	err = c.Run(ctx, call)
}

// explain gives the one line for a command that got only as far as last.
func (s *Set[P]) explain(say messages, last brigodier.CommandNode, line string, has *permission.Rights) text.Text {
	if last == &s.dispatcher.Root {
		var names []string
		for _, n := range s.children(last, has) {
			names = append(names, n.Name())
		}
		word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		if nearest, alike := config.Nearest(word, names); alike {
			return say.Misspelt.With("command", word, "nearest", nearest)
		}
		return say.Unknown.With("command", word)
	}
	usable := s.usable(last, has)
	if len(usable) == 0 {
		nearest := slices.MinFunc(s.through[last], func(a, b *Command[P]) int { return cmp.Compare(a.Permission.Holders(), b.Permission.Holders()) })
		return say.refusal(nearest.Permission)
	}
	return say.Usage.With("usage", usageOf(usable...))
}

// Refusal returns what to tell a player who lacks a permission.
func Refusal(cfg *config.Config, lacked permission.Permission) text.Text {
	return messagesKey.In(cfg).refusal(lacked)
}

func (say messages) refusal(lacked permission.Permission) text.Text {
	switch lacked.Holders() {
	case permission.Admins:
		return say.AdminsOnly.With()
	case permission.Moderators:
		return say.StaffOnly.With()
	}
	return say.NotAllowed.With("permission", lacked.String())
}

// complete lists what may end the text. Brigodier's own completion is not used:
// it writes to the tree, which all players share, and ignores permissions.
func (p *Prompt[P]) complete(ctx context.Context, ask mc.Complete) *mc.Suggestions {
	s, has := p.set, RightsOf(p.set.env, p.player)
	typed := strings.TrimPrefix(ask.Text, "/")
	start := strings.LastIndexByte(typed, ' ') + 1
	last, parsed := s.parse(ctx, typed[:start])
	var offers []string
	if !parsed.Reader.CanRead() {
		for _, n := range s.children(last, has) {
			if _, literal := n.(*brigodier.LiteralCommandNode); literal {
				offers = append(offers, n.Name())
				continue
			}
			for _, c := range s.usable(n, has) {
				if c.Suggest != nil {
					offers = append(offers, c.Suggest(p.player, n.Name())...)
				}
			}
		}
	}
	name, arguments, _ := strings.Cut(typed[:start], " ")
	if n := s.dispatcher.Root.Literals()[strings.ToLower(name)]; n != nil {
		for _, c := range s.usable(n, has) {
			if c.SuggestAfter != nil {
				offers = append(offers, c.SuggestAfter(p.player, strings.TrimSpace(arguments))...)
			}
		}
	}
	word := typed[start:]
	prefix := strings.ToLower(word)
	offers = slices.DeleteFunc(offers, func(offer string) bool { return !strings.HasPrefix(strings.ToLower(offer), prefix) })
	slices.Sort(offers)
	offers = slices.Compact(offers)
	return &mc.Suggestions{
		ID:      ask.ID,
		Start:   javaLength(ask.Text) - javaLength(word),
		Length:  javaLength(word),
		Matches: offers[:min(len(offers), maxSuggestions)],
	}
}

// javaLength measures text as the client does.
func javaLength(s string) int { return len(utf16.Encode([]rune(s))) }
