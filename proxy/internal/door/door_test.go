package door_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

func decode(t *testing.T, uri string) image.Image {
	encoded, ok := strings.CutPrefix(uri, "data:image/png;base64,")
	require.True(t, ok)
	picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	require.NoError(t, err)
	return picture
}

func file(t *testing.T, data []byte) string {
	name := filepath.Join(t.TempDir(), "icon.png")
	require.NoError(t, os.WriteFile(name, data, 0o600))
	return name
}

func square(t *testing.T, side int) []byte {
	var encoded bytes.Buffer
	require.NoError(t, png.Encode(&encoded, image.NewGray(image.Rect(0, 0, side, side))))
	return encoded.Bytes()
}

func TestTheIconIsTheDefaultOrTheOwnersFile(t *testing.T) {
	drawn, err := door.Icon("")
	require.NoError(t, err)
	require.Equal(t, image.Rect(0, 0, 64, 64), decode(t, drawn).Bounds())

	own, err := door.Icon(file(t, square(t, 64)))
	require.NoError(t, err)
	require.Equal(t, image.NewGray(image.Rect(0, 0, 64, 64)), decode(t, own))
}

func TestAnIconThatNoClientWouldShowIsRefused(t *testing.T) {
	for want, data := range map[string][]byte{
		"is 128 by 128 pixels": square(t, 128),
		"is not a PNG":         []byte("GIF89a and so on"),
		"is damaged":           square(t, 64)[:50],
	} {
		_, err := door.Icon(file(t, data))
		require.ErrorContains(t, err, want)
	}
}

func TestTheEmptiestLobbyComesFirstAndADrainingOneLast(t *testing.T) {
	draining := door.Server{Name: "a", Lobby: true, Draining: true}
	busy, quiet := door.Server{Name: "b", Lobby: true, Players: 9}, door.Server{Name: "c", Lobby: true, Players: 2}
	require.Equal(t, []door.Server{quiet, busy, draining}, door.Lobbies([]door.Server{draining, {Name: "shard"}, busy, quiet}))
}
