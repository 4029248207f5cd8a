package config

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// Admins is the section that lists who may run admin commands.
var Admins = Define("admins", Players{}).Doc("Names or UUIDs of the players who may run admin commands. In offline mode they must connect from the proxy's own machine.")

// Players is a list of names and UUIDs.
type Players []string

// Validate refuses an entry that no player can match.
func (p Players) Validate() error {
	var errs []error
	for i, entry := range p {
		unfit := strings.ContainsFunc(entry, func(r rune) bool { return r <= ' ' || r > '~' || r == ',' })
		if strings.HasSuffix(strings.ToLower(entry), ".json") {
			errs = append(errs, At(strconv.Itoa(i), fmt.Errorf("%s is a file, not a player; read it with roundhouse ctl import", quote(entry))))
		} else if uuid.Validate(entry) != nil && (entry == "" || len(entry) > 16 || unfit) {
			errs = append(errs, At(strconv.Itoa(i), fmt.Errorf("%s is neither a player's name nor a UUID; give each player an entry of their own", quote(entry))))
		}
	}
	return errors.Join(errs...)
}

// Proven reports whether a player who connects from addr may be given the powers of
// staff. Anyone can claim any name in offline mode, so those then go only to
// connections from loopback. A backend that was not told the mode still sees it:
// ids from the session server are random, and offline ids are made from the name.
func Proven(id uuid.UUID, addr netip.Addr, offline bool) bool {
	const randomUUID = 4
	return !offline && id.Version() == randomUUID || addr.Unmap().IsLoopback()
}

// Grants reports whether the list has a player, who must be [Proven].
func (p Players) Grants(name string, id uuid.UUID, addr netip.Addr, offline bool) bool {
	return Proven(id, addr, offline) && slices.ContainsFunc(p, func(entry string) bool {
		if listed, err := uuid.Parse(entry); err == nil {
			return listed == id
		}
		return strings.EqualFold(entry, name)
	})
}
