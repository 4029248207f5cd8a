package locale

import (
	"context"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Sections are the parts of the config that this package reads.
var Sections = []config.Section{messagesKey}

var mayChoose = permission.Define("language.choose", permission.Everyone, "/language")

// followClient is what /language takes to forget a choice.
const followClient = "auto"

type messages struct {
	Current   text.Template `doc:"Heads the answer to /language."`
	Choice    text.Template `doc:"A line of that answer; a click on it chooses the language."`
	Auto      text.Template `doc:"Its last line."`
	Chosen    text.Template
	Following text.Template `doc:"The answer to /language auto."`
	Unknown   text.Template
	Unsaved   text.Template `doc:"Follows a choice that Redis did not take."`
	Help      text.Template `doc:"What /help says of /language."`
}

var messagesKey = config.Define("messages.language", messages{
	Current:   "&6&lYour language is {language}. &7Click another, or type its command:",
	Choice:    "&8 » &e{language} &7/language {locale}",
	Auto:      "&8 » &eSame as your game &7/language auto",
	Chosen:    "&aYour language is now {language}. &7Type &e/language auto &7to follow your game's again.",
	Following: "&aYour language now follows your game's: {language}.",
	Unknown:   "&cThere is no language called {name} here. &7Try: &e{locales}",
	Unsaved:   "&eThat could not be saved, so it lasts only until you leave this server.",
	Help:      "Choose the language that you read",
})

// reader is a player whose language can change. A role's player is one by its backend.Session.
type reader interface {
	Locales() backend.Locales
	ChangeLocales(func(*backend.Locales))
}

// elsewhere stands in for a player whose connection another program holds. Their choice is only stored.
type elsewhere struct{}

func (elsewhere) Locales() backend.Locales             { return backend.Locales{} }
func (elsewhere) ChangeLocales(func(*backend.Locales)) {}

func readerOf(p command.Player) reader {
	if r, ok := p.(reader); ok {
		return r
	}
	return elsewhere{}
}

// Command returns /language.
func Command[P command.Player](store Store, current func() *config.Config) command.Command[P] {
	languages := language.Of(current)
	return command.Command[P]{
		Usage: "language [language...]", Aliases: []string{"lang", "idioma", "sprache"}, Permission: mayChoose, Yields: true,
		Help:    func(cfg *config.Config) text.Template { return messagesKey.In(cfg).Help },
		Suggest: func(P, string) []string { return append(languages().Locales(), followClient) },
		Run: func(ctx context.Context, call *command.Call[P]) error {
			if typed := call.Arg("language"); typed != "" {
				choose(ctx, store, languages(), call, typed)
			} else {
				list(languages(), call)
			}
			return nil
		},
	}
}

func list[P command.Player](languages *language.Set, call *command.Call[P]) {
	say, locales := messagesKey.In(call.Config), readerOf(call.Player).Locales()
	call.Reply(say.Current.With("language", languages.For(locales.Chosen, locales.Client).Name))
	for _, l := range languages.All() {
		call.Reply(say.Choice.With("language", l.Name, "locale", l.Locale).Clickable("/language " + l.Locale))
	}
	call.Reply(say.Auto.With().Clickable("/language " + followClient))
}

func choose[P command.Player](ctx context.Context, store Store, languages *language.Set, call *command.Call[P], typed string) {
	say, p := messagesKey.In(call.Config), readerOf(call.Player)
	chosen, known := languages.Find(typed)
	answer := say.Chosen.With("language", chosen.Name)
	switch {
	case slices.Contains([]string{followClient, "client", "default", "reset"}, strings.ToLower(typed)):
		chosen, answer = language.Language{}, say.Following.With("language", languages.For(p.Locales().Client).Name)
	case !known:
		call.Reply(say.Unknown.With("name", typed, "locales", strings.Join(append(languages.Locales(), followClient), ", ")))
		return
	}
	// It is stored first, so that a player who has read the answer finds it on their next server.
	err := store.Prefer(ctx, cluster.Preference{Player: call.Player.Profile().ID, Key: prefix + chosenKey, Value: chosen.Locale})
	p.ChangeLocales(func(l *backend.Locales) { l.Chosen = chosen.Locale })
	if call.Reply(answer); err != nil {
		call.Reply(say.Unsaved.With())
	}
}
