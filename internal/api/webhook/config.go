// Package webhook posts events to the addresses in the config: each at least once, and in order.
//
// Each webhook has a goroutine, and a place in the log of events that the archive
// keeps. Only the api that holds the lease may run them. A webhook's address and
// its secret are credentials: no error, log line or metric holds either.
package webhook

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/api/events"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// The formats.
const (
	formatJSON    = "json"
	formatDiscord = "discord"
)

const maxWebhooks = 32

var hooksKey = config.Define("webhooks", hooks{}).Doc("Addresses that events are posted to. See docs/events.md.")

// Sections are the parts of the config that this package reads.
var Sections = []config.Section{hooksKey, linesKey}

var (
	validName   = regexp.MustCompile(`^[\w-]{1,40}$`)
	discordHost = regexp.MustCompile(`(?i)(^|\.)discord(app)?\.com$`)
)

// hook is one entry of the config.
type hook struct {
	URL    string      `yaml:"url" doc:"Where to post: http or https."`
	Events wantedTypes `doc:"The types of event to post, such as round.finished or moderation.*. Without it, all: reports too."`
	Format string      `doc:"Without it, discord for an address of Discord's, and otherwise json." oneof:"json,discord"`
	Secret string      `doc:"What json is signed with. Without it, one that ctl webhooks --secrets shows."`
	Name   string      `doc:"What logs and metrics call it. With one, it keeps its backlog when its url changes."`
}

type hooks []hook

// wantedTypes is nil, which takes every type, only if the key is left out.
type wantedTypes events.Patterns

// MarshalConfig implements config.Marshaler.
func (w wantedTypes) MarshalConfig() any { return w.patterns() }

func (w wantedTypes) patterns() events.Patterns {
	if w == nil {
		return events.Patterns{"*"}
	}
	return events.Patterns(w)
}

func (h hook) address() string { return strings.TrimSpace(h.URL) }

func (h hook) format() string {
	if u, err := url.Parse(h.address()); h.Format == "" && err == nil && discordHost.MatchString(u.Hostname()) {
		return formatDiscord
	}
	return cmp.Or(h.Format, formatJSON)
}

// name is also the key of the webhook's place in the log.
func (h hook) name() string {
	return cmp.Or(h.Name, fmt.Sprintf("%s-%.4x", h.format(), sha256.Sum256([]byte(h.address()))))
}

// Validate implements config.Validator.
func (h hook) Validate() error {
	var errs []error
	switch u, err := url.Parse(h.address()); {
	case h.address() == "":
		errs = append(errs, errors.New("it has no url"))
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "":
		errs = append(errs, config.At("url", errors.New("this is not a web address: write one that starts with https:// or http://")))
	case h.Format == formatJSON && discordHost.MatchString(u.Hostname()):
		errs = append(errs, config.At("format", errors.New("an address of Discord's takes only the format discord")))
	}
	if h.Events != nil && len(h.Events) == 0 { // Taken for all, it would post reports to a channel that was to get nothing.
		errs = append(errs, config.At("events", errors.New(`the list is empty: name some types, write "*" for all, or remove the webhook`)))
	}
	if h.Name != "" && !validName.MatchString(h.Name) {
		errs = append(errs, config.At("name", errors.New("a name is 1 to 40 letters, digits, hyphens and underscores")))
	}
	if encoded, ok := strings.CutPrefix(h.Secret, secretPrefix); ok {
		if key, err := base64.StdEncoding.DecodeString(encoded); err != nil || len(key) == 0 {
			errs = append(errs, config.At("secret", fmt.Errorf("what follows %s must be base64", secretPrefix)))
		}
	}
	return errors.Join(errs...)
}

// Validate implements config.Validator.
func (hs hooks) Validate() error {
	if len(hs) > maxWebhooks {
		return fmt.Errorf("there are %d, and the limit is %d", len(hs), maxWebhooks)
	}
	var errs []error
	first := map[string]int{}
	for i, h := range hs {
		other, taken := first[h.name()]
		switch {
		case !taken || h.address() == "":
			first[h.name()] = i
		case h.Name != "":
			errs = append(errs, config.At(strconv.Itoa(i)+".name", fmt.Errorf("webhooks.%d has this name too", other)))
		default:
			errs = append(errs, config.At(strconv.Itoa(i), fmt.Errorf("webhooks.%d has this url too: list all the events in one, or give each a name", other)))
		}
	}
	return errors.Join(errs...)
}
