package chat

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Style is what a player's groups do to their lines. It can be sent to other servers. The zero value does nothing.
type Style struct {
	Groups []string `json:"groups,omitempty"`
	// Colors says that the codes in what they type take effect.
	Colors bool `json:"colors,omitempty"`
}

// StyleOf returns the style that some rights give.
func StyleOf(r *permission.Rights) Style {
	return Style{slices.DeleteFunc(r.Groups(), func(name string) bool { return name == permission.DefaultGroup }), r.Has(permission.ChatColors)}
}

func (s Style) parts(cfg *config.Config, name string) (prefix, colored text.Text) {
	template, color := permission.GroupsIn(cfg).Rights(s.Groups...).Look()
	return template.With(), text.Text{{Text: name, Color: color}}
}

// Name returns a player's name with its prefix and its colour.
func (s Style) Name(cfg *config.Config, name string) text.Text { return text.Join(s.parts(cfg, name)) }

// Line returns a message that Check has passed, as others read it.
func (s Style) Line(cfg *config.Config, name string, level int, message string) text.Text {
	format := messagesKey.In(cfg).Unformatted
	if set := settingsKey.In(cfg); set.Enabled {
		format = set.Format
	}
	prefix, player := s.parts(cfg, name)
	if !slices.Contains(format.Placeholders(), "prefix") {
		player = text.Join(prefix, player)
	}
	return format.With("rank", RankText(cfg, level), "prefix", prefix, "player", player, "level", level, "message", s.message(cfg, message))
}

// Plain returns a message as it reads in a [Style.Line], without its colours.
func (s Style) Plain(cfg *config.Config, message string) string {
	return s.message(cfg, message).String()
}

// colorCode is all that a player may write: no scrambled text, and no tag that could be clicked.
var colorCode = regexp.MustCompile(`(?i)&([0-9a-fl-or]|#[0-9a-f]{6})`)

func (s Style) message(cfg *config.Config, typed string) text.Text {
	codes := colorCode.FindAllStringIndex(typed, -1)
	plain := Clean(colorCode.ReplaceAllString(typed, ""))
	if !s.Colors || len(codes) == 0 || plain == "" {
		return text.Plain(typed)
	}
	if passed, _ := Filter(cfg, plain); passed != plain { // A code inside a word must not hide it from the filter.
		return text.Plain(cmp.Or(passed, "***"))
	}
	var out text.Text
	style, from := text.Span{}, 0
	for _, at := range append(codes, []int{len(typed), len(typed)}) {
		if style.Text = typed[from:at[0]]; style.Text != "" {
			out = text.Join(out, text.Text{style})
		}
		style, from = restyled(style, typed[at[0]:at[1]]), at[1]
	}
	return out
}

// restyled applies a code as vanilla does: a colour ends every format.
func restyled(style text.Span, code string) text.Span {
	next := text.Parse(code + "x")[0]
	if next.Bold || next.Italic || next.Underlined || next.Strikethrough {
		next.Color, next.Bold, next.Italic = style.Color, next.Bold || style.Bold, next.Italic || style.Italic
		next.Underlined, next.Strikethrough = next.Underlined || style.Underlined, next.Strikethrough || style.Strikethrough
	}
	return next
}
