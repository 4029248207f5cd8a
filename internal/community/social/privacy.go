package social

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

var (
	mayChoosePrivacy = permission.Define("chat.privacy", permission.Everyone, "/privacy")
	mayMessageAnyone = permission.Define("staff.message-anyone", permission.Moderators, "Write to a player whatever their /privacy says")
)

type privacyMessages struct {
	Title text.Template

	Messages, Invites, Requests, Status, Alerts text.Template
	Everyone, Friends, Nobody                   text.Template

	Line   text.Template `doc:"Starts the line of one of the five settings."`
	Chosen text.Template `doc:"Follows it, for the choice in force."`
	Choice text.Template `doc:"Follows it for each other choice; a click on it makes that."`
	Usage  text.Template

	NoMessages text.Template `doc:"For writing to someone whose privacy forbids it."`
	NoInvites  text.Template `doc:"The same, for an invitation to a party or a duel."`
	Help       text.Template
}

var privacyKey = config.Define("messages.privacy", privacyMessages{
	Title:    "&6&lPrivacy &7Click to change it.",
	Messages: "Private messages from",
	Invites:  "Parties and duels from",
	Requests: "Friend requests from",
	Status:   "Show that I am online to",
	Alerts:   "Tell me of logins by",
	Everyone: "everyone", Friends: "friends", Nobody: "nobody",

	Line:   "&8 » &7{setting}:",
	Chosen: " &a&l{who}",
	Choice: " &8[&7{who}&8]",
	Usage:  "&cUsage: &e/privacy {setting} {who}",

	NoMessages: "&c{player} takes no messages from you.",
	NoInvites:  "&c{player} takes no invitations from you.",
	Help:       "Choose who may write to you or invite you",
})

// privacySetting is one of a player's choices. Its first audience is the default.
type privacySetting struct {
	cluster.Privacy
	audiences []cluster.Audience
	label     func(privacyMessages) text.Template
}

var privacySettings = []privacySetting{
	{cluster.Messages, []cluster.Audience{cluster.Everyone, cluster.OnlyFriends, cluster.Nobody}, func(m privacyMessages) text.Template { return m.Messages }},
	{cluster.Invites, []cluster.Audience{cluster.Everyone, cluster.OnlyFriends, cluster.Nobody}, func(m privacyMessages) text.Template { return m.Invites }},
	{cluster.Requests, []cluster.Audience{cluster.Everyone, cluster.Nobody}, func(m privacyMessages) text.Template { return m.Requests }},
	{cluster.Status, []cluster.Audience{cluster.OnlyFriends, cluster.Nobody}, func(m privacyMessages) text.Template { return m.Status }},
	{cluster.Alerts, []cluster.Audience{cluster.OnlyFriends, cluster.Nobody}, func(m privacyMessages) text.Template { return m.Alerts }},
}

// privacyWords returns what may follow a setting's name or, if there is no such setting, the names.
func privacyWords(setting string) (words []string, named *privacySetting) {
	for _, p := range privacySettings {
		if strings.EqualFold(setting, string(p.Privacy)) {
			words = nil
			for _, who := range p.audiences {
				words = append(words, string(who))
			}
			return words, &p
		}
		words = append(words, string(p.Privacy))
	}
	return words, nil
}

func (p privacySetting) line(say privacyMessages, chosen cluster.Audience) text.Text {
	names := map[cluster.Audience]text.Template{cluster.Everyone: say.Everyone, cluster.OnlyFriends: say.Friends, cluster.Nobody: say.Nobody}
	line := say.Line.With("setting", p.label(say).With())
	for _, who := range p.audiences {
		if who == cmp.Or(chosen, p.audiences[0]) {
			line = text.Join(line, say.Chosen.With("who", names[who].With()))
		} else {
			line = text.Join(line, say.Choice.With("who", names[who].With()).Clickable(fmt.Sprintf("/privacy %s %s", p.Privacy, who)))
		}
	}
	return line
}

func (s Service[P]) privacyCommand() command.Command[P] {
	return command.Command[P]{
		Usage: "privacy [setting] [who]", Permission: mayChoosePrivacy, Yields: true, Run: s.privacy,
		Help:    func(cfg *config.Config) text.Template { return privacyKey.In(cfg).Help },
		Suggest: func(P, string) []string { return nil },
		SuggestAfter: func(_ P, typed string) []string {
			if words, named := privacyWords(typed); named != nil || typed == "" {
				return words
			}
			return nil
		},
	}
}

func (s Service[P]) privacy(ctx context.Context, c *command.Call[P]) error {
	say, me, who := privacyKey.In(c.Config), c.Player.Profile().ID, strings.ToLower(c.Arg("who"))
	switch words, named := privacyWords(c.Arg("setting")); {
	case c.Arg("setting") == "":
		chosen, err := s.Profiles.Preferences(ctx, me, cluster.PrivacyPrefix)
		if err != nil {
			return err
		}
		c.Reply(say.Title.With())
		for _, p := range privacySettings {
			c.Reply(p.line(say, cluster.Audience(chosen[string(p.Privacy)])))
		}
	case named == nil:
		audiences, _ := privacyWords(string(cluster.Messages))
		c.Reply(say.Usage.With("setting", strings.Join(words, "|"), "who", strings.Join(audiences, "|")))
	case !slices.Contains(words, who):
		c.Reply(say.Usage.With("setting", string(named.Privacy), "who", strings.Join(words, "|")))
	default:
		change := cluster.Preference{Player: me, Key: cluster.PrivacyPrefix + string(named.Privacy)}
		if who != words[0] {
			change.Value = who
		}
		if err := s.Profiles.Prefer(ctx, change); err != nil {
			return err
		}
		c.Reply(named.line(say, cluster.Audience(who)))
	}
	return nil
}
