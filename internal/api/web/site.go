package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	maxName      = 60
	maxLogoBytes = 1 << 20
)

// networkName is shown as plain text.
type networkName string

var nameKey = config.Define("name", networkName("Roundhouse")).Doc("The network's name, in the web page's title and header.")

// Validate refuses a name that the header has no room for.
func (n networkName) Validate() error {
	if length := len([]rune(n.plain())); length < 1 || length > maxName {
		return fmt.Errorf("has %d characters; it must have from 1 to %d", length, maxName)
	}
	return nil
}

// plain drops the colour codes that owners are used to giving a name.
func (n networkName) plain() string { return strings.TrimSpace(text.Template(n).With().String()) }

type look struct {
	Color   text.Color `doc:"The colour of the page's buttons, bars and links: \"#RRGGBB\" in quotes, or a name such as aqua. Links are made lighter or darker until they can be read."`
	Logo    string     `doc:"A PNG, JPEG, GIF, WebP or SVG file of up to 1 MiB, for the page's header and its tab. Empty shows the Roundhouse icon."`
	Address string     `doc:"The address that players type to join, such as play.example.com. The page shows it with a button that copies it." max:"255"`
}

var defaultColor = text.RGB(0xf0b44c)

var lookKey = config.Define("web", look{Color: defaultColor}).Doc("The web page, and the limits on its visitors.")

// Sections are the parts of the config that the page reads.
var Sections = []config.Section{nameKey, lookKey}

// Validate refuses a logo that a browser could not show, and an address that a client could not join.
func (l look) Validate() error {
	var badLogo, badAddress error
	if l.Logo != "" {
		_, badLogo = readLogo(l.Logo)
	}
	if strings.ContainsAny(strings.TrimSpace(l.Address), "/ \t\n") {
		badAddress = fmt.Errorf("%q is not what a player types to join: give a host, and its port unless that is 25565, as in play.example.com", l.Address)
	}
	return errors.Join(config.At("logo", badLogo), config.At("address", badAddress))
}

type picture struct {
	mediaType string
	content   []byte
}

// readLogo goes by what a file holds, whatever its name says.
func readLogo(file string) (p picture, err error) {
	f, err := os.Open(file)
	if err == nil {
		defer f.Close()
		p.content, err = io.ReadAll(io.LimitReader(f, maxLogoBytes+1))
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	switch p.mediaType = http.DetectContentType(p.content); {
	case strings.Contains(file, "://"):
		return p, errors.New("the page loads nothing from other sites: save the picture, and give its file")
	case err != nil:
		return p, fmt.Errorf("cannot read %s: %w", file, err)
	case len(p.content) > maxLogoBytes:
		return p, fmt.Errorf("%s is larger than %d MiB, which is the limit", file, maxLogoBytes>>20)
	case strings.HasPrefix(p.mediaType, "image/"):
	case strings.HasPrefix(p.mediaType, "text/") && bytes.Contains(p.content, []byte("<svg")):
		p.mediaType = "image/svg+xml"
	default:
		return p, fmt.Errorf("%s is not a PNG, JPEG, GIF, WebP or SVG picture", file)
	}
	return p, nil
}

type logoKey struct{}

// logoIn returns the owner's logo as it was when a config was first used, or else our own.
func logoIn(cfg *config.Config) (picture, error) {
	return config.Derive(cfg, logoKey{}, func(cfg *config.Config) (picture, error) {
		if p, err := readLogo(lookKey.In(cfg).Logo); err == nil {
			return p, nil
		}
		content, err := files.ReadFile("static/icon.svg")
		return picture{"image/svg+xml", content}, err
	})
}
