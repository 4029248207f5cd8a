package web

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

func parse(format string, args ...any) (*config.Config, error) {
	return config.Parse("config.yml", fmt.Appendf(nil, format, args...), Sections...)
}

func saved(t *testing.T, content []byte) string {
	file := filepath.Join(t.TempDir(), "logo.jpg")
	require.NoError(t, os.WriteFile(file, content, 0o600))
	return file
}

func TestThePageHasTheOwnersNameColourLogoAndAddress(t *testing.T) {
	var logo bytes.Buffer
	require.NoError(t, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 8, 8))))
	cfg, err := parse("name: '&bTom & <Jerry>'\nweb: {color: Dark Aqua, logo: %q, address: ' play.example.com:25566'}", saved(t, logo.Bytes()))
	require.NoError(t, err)

	page := getUnder(cfg, "/", "").Body.String()
	require.Contains(t, page, "<title>Tom &amp; &lt;Jerry&gt;</title>")
	require.Contains(t, page, ">play.example.com:25566<")
	require.NotContains(t, get("/", "").Body.String(), "Copy", "there is no address to copy")
	require.Contains(t, getUnder(cfg, "/static/theme.css", "").Body.String(), "--brand: #00aaaa")
	w := getUnder(cfg, "/static/logo", "")
	require.Equal(t, "image/png", w.Header().Get("Content-Type"))
	require.Equal(t, logo.Bytes(), w.Body.Bytes())
	require.Equal(t, get("/static/icon.svg", "").Body.String(), get("/static/logo", "").Body.String())

	cfg, err = parse("web: {logo: %q}", saved(t, []byte("\uFEFF<?xml version=\"1.0\"?>\r\n<svg/>")))
	require.NoError(t, err)
	w = getUnder(cfg, "/static/logo", "")
	require.Equal(t, "image/svg+xml", w.Header().Get("Content-Type"))
	require.Contains(t, w.Header().Get("Content-Security-Policy"), "sandbox")
}

func TestAFaultInThePagesSettingsIsNamed(t *testing.T) {
	for yaml, want := range map[string]string{
		"name: ''":                                                    "from 1 to 60",
		"web:\n  color: #ff0000":                                      "put text in quotes",
		"web: {color: teal}":                                          `unknown colour "teal"`,
		"web: {address: 'https://example.com'}":                       "not what a player types",
		"web: {logo: 'https://example.com/a.png'}":                    "save the picture",
		"web: {logo: missing.png}":                                    "cannot read missing.png",
		"web: {logo: " + saved(t, []byte("x")) + "}":                  "is not a PNG",
		"web: {logo: " + saved(t, make([]byte, maxLogoBytes+1)) + "}": "larger than 1 MiB",
	} {
		_, err := parse("%s", yaml)
		require.ErrorContains(t, err, want, yaml)
	}
}

func TestTextCanBeReadWhateverTheColour(t *testing.T) {
	sheet := get("/static/layout.css", "").Body.String()
	for _, background := range []rgb{darkRaised, lightRaised} {
		require.Contains(t, sheet, "--raised: "+background.String())
		for c := uint32(0); c <= 0xffffff; c += 4099 {
			brand := rgbOf(c)
			require.GreaterOrEqual(t, contrast(brand, brand.ink()), 4.5, brand)
			require.GreaterOrEqual(t, contrast(brand.on(background, linkContrast), background), linkContrast, brand)
		}
	}
	require.InDelta(t, 4.48, contrast(rgbOf(0x777777), white), 0.01)
}
