package view

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// polyglot is a client that keeps all that it is sent.
type polyglot struct {
	language *text.Language
	frames   []byte
}

func (p *polyglot) Language() *text.Language { return p.language }

func (p *polyglot) Send(o *mc.Outgoing) {
	p.frames = append(p.frames, o.Frames(mc.Format{Version: mc.Versions()[0], Language: p.language})...)
}

func TestAScreenIsDrawnAgainOnceWhenItsLanguageChanges(t *testing.T) {
	client, scene := &polyglot{}, &Scene{}
	v := &Viewer{Entity: &Entity{scene: scene, world: &World{}}, client: client, reader: client}
	scene.viewers = []*Viewer{v}
	line := func(key string) text.Text { return text.Template("English").Keyed(key).With() }
	scene.NewBar(text.Red).Show(line("bar"), 1)
	scene.SetSidebar(line("title"), line("row"))
	scene.SetTabList(line("header"), nil)

	client.frames = nil
	v.followLanguage()
	require.Empty(t, client.frames)

	client.language = &text.Language{"bar": "barra", "title": "título", "row": "fila", "header": "cabecera"}
	v.followLanguage()
	v.followLanguage()
	for _, translated := range *client.language {
		require.Equal(t, 1, bytes.Count(client.frames, []byte(translated)), translated)
	}
	require.True(t, v.items.stale, "the names of items are sent again")
}
