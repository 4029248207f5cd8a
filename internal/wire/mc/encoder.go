package mc

import (
	"fmt"
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc/tables"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// encoder turns one Packet into frames.
type encoder struct {
	Writer     // the frame that is being written
	v          *Version
	table      *tables.Table
	packets    map[string]int32
	compressed bool
	frames     []byte
	language   *text.Language
	translated bool // the frames depend on the language
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// appendPacket appends the frames of p to dst, and returns them with the formats that they are right for.
func appendPacket(dst []byte, f Format, s State, p Packet) encoding {
	e, ids := encoders.Get().(*encoder), f.Version.ids()
	*e = encoder{Writer{e.buf[:0]}, f.Version, ids.table, ids.toClient[s], f.Compressed, dst, f.Language, false}
	p.encode(e)
	e.finish()
	encoded := encoding{f, e.translated, e.frames}
	e.frames = nil
	encoders.Put(e)
	return encoded
}

// begin starts a frame. The name is Mojang's.
func (e *encoder) begin(name string) {
	e.finish()
	id, ok := e.packets[name]
	if !ok {
		panic(fmt.Sprintf("mc: %s has no packet named %q", e.v, name))
	}
	e.VarInt(id)
}

func (e *encoder) finish() {
	if len(e.buf) > 0 {
		e.frames = AppendFrame(e.frames, e.buf, e.compressed)
		e.Reset()
	}
}

func (e *encoder) since(protocol int32) bool { return e.v.since(protocol) }

func (e *encoder) text(t text.Text) { e.Writer.text(e.v, e.translate(t)) }

// translate puts a text in the reader's language.
func (e *encoder) translate(t text.Text) text.Text {
	if !t.Translatable() {
		return t
	}
	if e.translated = true; e.language == nil {
		return t.In(nil)
	}
	return t.In(*e.language)
}
