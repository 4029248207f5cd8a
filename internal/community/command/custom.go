package command

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	maxCustom     = 200
	maxCustomText = 8000 // bytes, which keeps an answer well within a packet
)

var customPermissions = permission.DefineFamily("commands", "NAME", permission.Everyone, "One of the config's own commands").
	Among(func(cfg *config.Config) (names []string) {
		for name := range customKey.In(cfg).Commands {
			names = append(names, string(name))
		}
		slices.Sort(names)
		return names
	})

// customSettings is at the top of the file, as a struct so that its lines can name their placeholders.
type customSettings struct {
	Commands map[customName]custom `doc:"Your own commands by name. Each is the text that it answers with, or has the keys text, help and aliases." vars:"player"`
}

var customKey = config.Define("", customSettings{})

// customName is the word of an owner's command, without its slash.
type customName string

// customWord leaves the length to its user: with a count, it would compile to 700 KB.
var customWord = regexp.MustCompile(`^[\pL\pN][\pL\pN_-]*$`)

// UnmarshalText forgives a slash and capitals.
func (n *customName) UnmarshalText(typed []byte) error {
	word := strings.ToLower(strings.TrimPrefix(strings.TrimSpace(string(typed)), "/"))
	if !customWord.MatchString(word) || utf8.RuneCountInString(word) > 32 {
		return fmt.Errorf("%.60q cannot be a command: use one word of up to 32 letters, digits, dashes and underscores", typed)
	}
	*n = customName(word)
	return nil
}

// custom is a command that answers with text.
type custom struct {
	Text    text.Template
	Help    text.Template
	Aliases []customName
}

// UnmarshalConfig reads the keys, or the text alone.
func (c *custom) UnmarshalConfig(decode func(any) error) error {
	var shape any
	if err := decode(&shape); err != nil {
		return err
	}
	type keys custom
	var into any = &c.Text
	if _, hasKeys := shape.(map[string]any); hasKeys {
		into = (*keys)(c)
	}
	switch err := decode(into); {
	case err != nil:
		return err
	case strings.TrimSpace(c.Text.With().String()) == "":
		return errors.New("a command needs some text to answer with")
	case len(c.Text) > maxCustomText:
		return fmt.Errorf("its text has %d bytes; it may have %d", len(c.Text), maxCustomText)
	}
	return nil
}

// Validate refuses too many commands, and a word that two would answer to.
func (s customSettings) Validate() error {
	var errs []error
	if len(s.Commands) > maxCustom {
		errs = append(errs, config.At("commands", fmt.Errorf("has %d commands; it may have %d", len(s.Commands), maxCustom)))
	}
	owners := map[customName]customName{}
	s.eachWord(func(path string, name, word customName) {
		if owner, taken := owners[word]; taken {
			errs = append(errs, config.At(path, fmt.Errorf("/%s already belongs to the command %s", word, owner)))
		}
		owners[word] = name
	})
	return errors.Join(errs...)
}

// eachWord visits each name and alias, with its path in the file.
func (s customSettings) eachWord(visit func(path string, name, word customName)) {
	for _, name := range slices.Sorted(maps.Keys(s.Commands)) {
		visit("commands."+string(name), name, name)
		for i, alias := range s.Commands[name].Aliases {
			visit("commands."+string(name)+".aliases."+strconv.Itoa(i), name, alias)
		}
	}
}

// builtInWords start the commands of lobbies and shards, but for those of games. An end-to-end test keeps the list whole.
var builtInWords = strings.Fields(`
	announce ban ban-ip banip bans console duel f friend friends group groups help history hub idioma ignore ipban kick
	lang language leave lobby maintenance map modlog msg mute mutes observe p pardon-ip party pc play privacy r reload replay
	reply report reports round sc server spectate sprache staffchat stats tc team teammsg tell top unban unbanip
	unignore unmute vote w warn watch whitelist`)

// CheckCustom refuses each of the owner's commands that a built-in one would hide.
// ofGames has the first words of games' commands, each with its game's title.
func CheckCustom(cfg *config.Config, ofGames map[string]string) error {
	var errs []error
	customKey.In(cfg).eachWord(func(path string, _, word customName) {
		if game, taken := ofGames[string(word)]; taken {
			errs = append(errs, config.At(path, fmt.Errorf("/%s is a command of %s; choose another name", word, game)))
		} else if slices.Contains(builtInWords, string(word)) {
			errs = append(errs, config.At(path, fmt.Errorf("/%s is a built-in command; choose another name", word)))
		}
	})
	return cfg.Explain(customKey, errors.Join(errs...))
}

// customCommands returns the owner's commands, without any word that is taken. The
// game of another program's shard may take one, which no check of the config can know.
func customCommands[P Player](settings customSettings, taken func(word string) bool) (commands []Command[P]) {
	for _, name := range slices.Sorted(maps.Keys(settings.Commands)) {
		own := settings.Commands[name]
		var words []string
		for _, word := range append([]customName{name}, own.Aliases...) {
			if !taken(string(word)) {
				words = append(words, string(word))
			}
		}
		if len(words) == 0 {
			continue
		}
		commands = append(commands, Command[P]{
			Usage: words[0], Aliases: words[1:], Permission: customPermissions.Of(string(name)),
			Help: func(*config.Config) text.Template { return own.Help },
			Run: func(_ context.Context, call *Call[P]) error {
				call.Reply(own.Text.With("player", call.Player.Profile().Name))
				return nil
			},
		})
	}
	return commands
}
