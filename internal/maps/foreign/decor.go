package foreign

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	// plainTextVersion is the data version from which a sign's strings are no longer JSON.
	plainTextVersion = 4298
	// These keep a chunk full of signs within what a packet can carry.
	maxLineBytes, maxLineSpans = 2048, 16
	maxTexture                 = 2048
)

var (
	playerName = regexp.MustCompile(`^[!-~]{1,16}$`)
	// jsonText is how a component starts. A sign of 1.7 may read [1], which is JSON too.
	jsonText = regexp.MustCompile(`^(\[\s*)*[{"]|^null$`)
)

// decorate keeps what a block entity says of a sign or a head.
func (c *canvas) decorate(p geom.Pos, e tag) {
	if !e.present() || !c.wants(p) {
		return
	}
	var d world.Decor
	switch name := c.builder.Get(p.Up(c.shift)).Name(); {
	case strings.HasSuffix(name, "_sign") && e.get("front_text").present():
		d.Front, d.Back = c.signSide(e.get("front_text")), c.signSide(e.get("back_text"))
	case strings.HasSuffix(name, "_sign"): // before 1.20, a sign had one side
		d.Front = c.signSide(e)
		for i := range d.Front.Lines {
			d.Front.Lines[i] = c.line(e.get(fmt.Sprint("Text", i+1)))
		}
	case strings.HasPrefix(name, "player_"):
		if d.Owner, d.Texture = face(e.get("profile", "SkullOwner", "Owner")); d.Owner == "" && d.Texture == "" {
			d.Owner, _ = face(e.get("ExtraType"))
		}
	default:
		return
	}
	if c.decor++; c.decor <= mapfile.MaxDecor {
		c.builder.Decorate(p.Up(c.shift), d)
	}
}

func (c *canvas) signSide(t tag) (side world.SignSide) {
	side.Glowing = t.get("has_glowing_text", "GlowingText").int() != 0
	if dye := t.get("color", "Color").string(); dye != "black" && slices.Contains(dyes[:], dye) {
		side.Dye = dye
	}
	i := 0
	for message := range t.get("messages").items() {
		if i < len(side.Lines) {
			side.Lines[i] = c.line(message)
		}
		i++
	}
	return side
}

func face(profile tag) (owner, texture string) {
	if owner = cmp.Or(profile.string(), profile.get("name", "Name").string()); !playerName.MatchString(owner) {
		owner = ""
	}
	properties := profile.get("properties", "Properties")
	if old := properties.get("textures"); old.present() {
		properties = old
	}
	for property := range properties.items() {
		if value := property.get("value", "Value").string(); len(value) <= maxTexture {
			texture = value
		}
	}
	return owner, texture
}

// line reads a text component: NBT, JSON in a string, or before 1.8 just text.
func (c *canvas) line(t tag) text.Text {
	if len(t.data) > maxLineBytes {
		return text.Plain("…")
	}
	component := plain(t)
	if s, ok := component.(string); ok && c.dataVersion < plainTextVersion && jsonText.MatchString(s) {
		if json.Unmarshal([]byte(s), &component) != nil {
			component = s
		}
	}
	line := flatten(nil, component, text.Span{})
	return line[:min(len(line), maxLineSpans)]
}

// plain turns NBT into what JSON would decode to.
func plain(t tag) any {
	switch t.kind {
	case tagCompound:
		fields := map[string]any{}
		for name, value := range t.fields() {
			fields[name.string()] = plain(value)
		}
		return fields
	case tagList:
		var items []any
		for item := range t.items() {
			items = append(items, plain(item))
		}
		return items
	case tagByte:
		return t.int() != 0
	}
	return t.string()
}

// flatten appends a component's spans. Clicks and hovers are left behind: a map runs no commands.
func flatten(line text.Text, component any, style text.Span) text.Text {
	switch v := component.(type) {
	case string:
		if style.Text = v; v != "" {
			line = append(line, style)
		}
	case []any:
		for _, part := range v {
			line = flatten(line, part, style)
		}
	case map[string]any:
		if name, ok := v["color"].(string); ok {
			_ = style.Color.UnmarshalText([]byte(name)) // "reset" and the like leave it as it is
		}
		for name, flag := range map[string]*bool{
			"bold": &style.Bold, "italic": &style.Italic, "underlined": &style.Underlined,
			"strikethrough": &style.Strikethrough, "obfuscated": &style.Obfuscated,
		} {
			if on, ok := v[name].(bool); ok {
				*flag = on
			}
		}
		for _, key := range []string{"", "text", "fallback", "extra"} {
			line = flatten(line, v[key], style)
		}
	}
	return line
}
