package webhook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/roundhouse-mc/roundhouse/internal/api/events"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// maxContent is the most that a Discord message holds, in UTF-16 units.
	maxContent     = 2000
	suppressEmbeds = 1 << 2
)

// markdown is a line in Discord's own formatting, with placeholders. No player reads it, so it has no translations.
type markdown string

// lines are what Discord is told of each event.
type lines struct {
	RoundStarted markdown `doc:"Has {round}, {game}, {map} and {players}. These lines may use Discord's formatting, and an empty one is not sent."`
	RoundWon     markdown `doc:"Has {round}, {game}, {map}, {players}, {winners} and {reason}, as do the next two."`
	RoundDrawn   markdown
	RoundAborted markdown
	Joined       markdown `doc:"Has {player}, as does the next."`
	Left         markdown
	LobbyChat    markdown `doc:"Has {player} and {message}."`
	MatchChat    markdown `doc:"Has {player}, {message}, {round} and {game}."`
	Report       markdown `doc:"Has {by}, {player} and {reason}."`
	Action       markdown `doc:"Has {by}, {action}, {player}, {until} and {reason}. The last three may be empty, and bring their own spaces and marks."`
}

var linesKey = config.Define("events.discord", lines{
	RoundStarted: "Round {round} of **{game}** has begun with {players}.",
	RoundWon:     "**{winners}** won round {round} of **{game}**.",
	RoundDrawn:   "Round {round} of **{game}** ended in a draw.",
	RoundAborted: "Round {round} of **{game}** was stopped: {reason}",
	Joined:       "**{player}** joined.",
	Left:         "**{player}** left.",
	LobbyChat:    "**{player}**: {message}",
	MatchChat:    "({game}, round {round}) **{player}**: {message}",
	Report:       "**{by}** reported **{player}**: {reason}",
	Action:       "**{by}**: {action}{player}{until}{reason}",
})

// Validate implements config.Validator.
func (l lines) Validate() error {
	const ended = "round game map players winners reason"
	var errs []error
	check := func(key string, line markdown, has string) {
		for _, name := range text.Template(line).Placeholders() {
			if !slices.Contains(strings.Fields(has), name) {
				errs = append(errs, config.At(key, fmt.Errorf("unknown placeholder %q; this line has {%s}", name, strings.ReplaceAll(has, " ", "}, {"))))
			}
		}
	}
	check("round-started", l.RoundStarted, "round game map players")
	check("round-won", l.RoundWon, ended)
	check("round-drawn", l.RoundDrawn, ended)
	check("round-aborted", l.RoundAborted, ended)
	check("joined", l.Joined, "player")
	check("left", l.Left, "player")
	check("lobby-chat", l.LobbyChat, "player message")
	check("match-chat", l.MatchChat, "player message round game")
	check("report", l.Report, "by player reason")
	check("action", l.Action, "by action player until reason")
	return errors.Join(errs...)
}

// with fills in placeholders, from pairs of a name and what to put there.
func (m markdown) with(pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = "{" + pairs[i] + "}"
	}
	return strings.NewReplacer(pairs...).Replace(string(m))
}

// discordLine returns what Discord is told of an event, which may be nothing. title names a queue's game.
func discordLine(cfg *config.Config, e events.Event, title func(queue string) string) string {
	var d struct { // the fields of all types of data
		events.Action
		Round           int64
		Game, Mode, Map string
		Message         string
		Outcome         stats.Outcome
		Winners         []string
		Players         []events.Player
		Bots            int
	}
	if json.Unmarshal(e.Data, &d) != nil {
		return ""
	}
	var names []string
	for _, p := range d.Players {
		names = append(names, p.Name)
	}
	if d.Bots > 0 {
		names = append(names, fmt.Sprint(d.Bots, " × Bot"))
	}
	player, reason := escape(d.Player.Name), escape(d.Reason)
	if player == "" && d.Player != (events.Player{}) {
		player = d.Player.ID.String()
	}
	say := linesKey.In(cfg)
	line, until := map[events.Type]markdown{
		events.RoundStarted: say.RoundStarted, events.PlayerJoined: say.Joined, events.PlayerLeft: say.Left,
		events.ChatMessage: say.LobbyChat, events.ReportCreated: say.Report,
	}[e.Type], ""
	switch {
	case e.Type == events.RoundFinished:
		line = map[stats.Outcome]markdown{stats.Won: say.RoundWon, stats.Draw: say.RoundDrawn, stats.Aborted: say.RoundAborted}[d.Outcome]
	case e.Type == events.ChatMessage && d.Round > 0:
		line = say.MatchChat
	case strings.HasPrefix(string(e.Type), events.Moderation):
		line, player, reason = say.Action, around(" **", player, "**")+around(" (", escape(d.Group), ")"), around(": ", reason, "")
		if !d.Until.IsZero() {
			until = fmt.Sprintf(" → <t:%d:f>", d.Until.Unix()) // which each reader sees in their own time zone
		}
	}
	return fit(line.with(
		"round", fmt.Sprint(d.Round), "game", escape(title(stats.Result{Game: d.Game, Mode: d.Mode}.Queue())), "map", escape(d.Map),
		"players", escape(strings.Join(names, ", ")), "winners", escape(cmp.Or(strings.Join(d.Winners, ", "), "?")),
		"player", player, "message", escape(d.Message), "by", escape(d.By), "action", escape(string(d.Kind)), "until", until, "reason", reason,
	))
}

func around(before, s, after string) string {
	if s == "" {
		return ""
	}
	return before + s + after
}

// escape returns text that Discord shows as it is: with no formatting, mention, link or emoji's name.
func escape(s string) string {
	var b strings.Builder
	runes := []rune(strings.TrimSpace(s))
	number := true // all so far are digits, so a dot would start a list
	for i, r := range runes {
		switch {
		case unicode.IsSpace(r):
			r = ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			continue
		case strings.ContainsRune(`\*_~|<>[]/#`+"`", r),
			r == ':' && i+1 < len(runes) && runes[i+1] != ' ',
			number && (r == '-' || r == '+' || r == '.'):
			b.WriteByte('\\')
		}
		number = number && (r == ' ' || unicode.IsDigit(r))
		if b.WriteRune(r); r == '@' {
			b.WriteRune('\u200b') // A backslash would not keep @everyone from being a mention.
		}
	}
	return b.String()
}

func contentLength(s string) int { return len(utf16.Encode([]rune(s))) }

// fit cuts a line to the length of a message.
func fit(line string) string {
	units := utf16.Encode([]rune(strings.TrimSpace(line)))
	if len(units) <= maxContent {
		return strings.TrimSpace(line)
	}
	return strings.TrimRight(string(utf16.Decode(units[:maxContent-1])), `\`+string(unicode.ReplacementChar)) + "…"
}

// discordBody returns a message that can mention nobody, whatever it holds.
func discordBody(content string) []byte {
	body, _ := json.Marshal(map[string]any{ // Strings and numbers always encode.
		"content": content, "allowed_mentions": map[string]any{"parse": []string{}}, "flags": suppressEmbeds,
	})
	return body
}
