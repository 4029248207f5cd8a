package mc

import (
	"cmp"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// decor writes the data of a sign's or a head's block entity.
func (w *Writer) decor(v *Version, state block.State, d world.Decor) {
	root := w.compound()
	switch {
	case strings.HasSuffix(state.Name(), "_sign"):
		root.compound("front_text").signSide(v, d.Front)
		root.compound("back_text").signSide(v, d.Back)
		root.bool("is_waxed", true)
	case d.Owner != "" || d.Texture != "":
		profile := root.compound("profile")
		if d.Owner != "" {
			profile.string("name", d.Owner)
		}
		if d.Texture != "" {
			profile.list("properties", tagCompound, 1)
			profile.string("name", "textures")
			profile.string("value", d.Texture)
			profile.end()
		}
		profile.end()
	}
	root.end()
}

// signSide writes the fields of s and ends c.
func (c compound) signSide(v *Version, s world.SignSide) {
	c.string("color", cmp.Or(s.Dye, "black"))
	c.bool("has_glowing_text", s.Glowing)
	if v.since(v1_21_5) {
		c.list("messages", tagCompound, len(s.Lines))
		for _, line := range s.Lines {
			c.spans(v, line)
		}
	} else {
		c.list("messages", tagString, len(s.Lines))
		for _, line := range s.Lines {
			c.w.JavaString(string(TextJSON(line)))
		}
	}
	c.end()
}
