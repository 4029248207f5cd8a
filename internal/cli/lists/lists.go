// Package lists reads the lists that a Minecraft server keeps in its folder: banned
// players, banned addresses, the whitelist and the operators. Any goroutine may call it.
package lists

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// MaxFileSize is the size in bytes of the largest list.
const MaxFileSize = 16 << 20

// adminLevel is the least level of an operator who may ban and kick.
const adminLevel = 3

// Names are what a server calls its lists, in the order of kinds.
var Names = []string{"banned-players.json", "banned-ips.json", "whitelist.json", "ops.json"}

var kinds = []moderation.Kind{moderation.Ban, moderation.BanAddress, moderation.WhitelistAdd, moderation.AdminAdd}

// List is one file.
type List struct {
	Kind    moderation.Kind
	Entries []Entry
}

// Entry is one line of a list. If Fault is set, it says why the entry cannot be imported.
type Entry struct {
	moderation.Action
	// Subject is the name, UUID or address, as the file has it.
	Subject string
	Fault   string
}

// fields are the keys of an entry of any list, in lower case.
type fields map[string]any

func (f fields) text(key string) string {
	if f[key] == nil {
		return ""
	}
	return strings.TrimSpace(fmt.Sprint(f[key]))
}

// kind says which list has entries with these keys. It is empty for a bare player, whom any may have.
func (f fields) kind() moderation.Kind {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return f[key] != nil })
	}
	switch {
	case has("ip"):
		return moderation.BanAddress
	case has("level", "bypassesplayerlimit"):
		return moderation.AdminAdd
	case has("created", "source", "expires", "reason"):
		return moderation.Ban
	}
	return ""
}

// Read reads a list. Which one it is follows from the file's name, or else from its keys.
func Read(name string, r io.Reader) (List, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), MaxFileSize+1))
	if err != nil {
		return List{}, err
	}
	if len(data) > MaxFileSize {
		return List{}, fmt.Errorf("it is larger than %d MiB, which is the limit", MaxFileSize>>20)
	}
	all, err := decode(data)
	if err != nil {
		return List{}, err
	}
	list := List{Entries: make([]Entry, len(all))}
	if list.Kind, err = kindOf(name, all); err != nil {
		return List{}, err
	}
	for i, f := range all {
		e := &list.Entries[i]
		e.Kind, e.Subject = list.Kind, cmp.Or(f.text("name"), f.text("uuid"), f.text("ip"))
		if err := e.fill(f); err != nil {
			e.Fault = err.Error()
		}
	}
	return list, nil
}

func decode(data []byte) (all []fields, err error) {
	if len(bytes.TrimSpace(data)) == 0 { // A server leaves a list that it has never used like this.
		return nil, nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		return nil, fmt.Errorf("line %d is not valid JSON: %w", 1+bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")), syntax)
	}
	notAList := errors.New(`expected a list of entries, as in [{"uuid": "…", "name": "ana"}]`)
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if first, _ := decoder.Token(); first != json.Delim('[') {
		return nil, notAList
	}
	for decoder.More() {
		var entry map[string]any
		if decoder.Decode(&entry) != nil {
			return nil, notAList
		}
		if len(all) == moderation.MaxImport {
			return nil, fmt.Errorf("it has more than %d entries, which is the limit: split it", moderation.MaxImport)
		}
		f := fields{}
		for key, value := range entry {
			f[strings.ToLower(key)] = value
		}
		all = append(all, f)
	}
	return all, nil
}

var notLetters = regexp.MustCompile(`[^a-z]+`)

func kindOf(file string, all []fields) (kind moderation.Kind, err error) {
	words := func(name string) string { return notLetters.ReplaceAllString(" "+strings.ToLower(name)+" ", " ") }
	for i, name := range Names {
		if strings.Contains(words(filepath.Base(file)), words(strings.TrimSuffix(name, ".json"))) {
			kind = kinds[i]
		}
	}
	for i, f := range all {
		switch own := f.kind(); {
		case f["expireson"] != nil:
			return "", errors.New("it is a server's cache of names, which grants and bans nothing")
		case own == "" || own == kind:
		case kind == "":
			kind = own
		default:
			return "", fmt.Errorf("it seems to be %s, but entry %d has the keys of %s", Names[slices.Index(kinds, kind)], i+1, Names[slices.Index(kinds, own)])
		}
	}
	if kind == "" {
		return "", fmt.Errorf("neither its name nor its keys say which list it is: call it one of %s", strings.Join(Names, ", "))
	}
	return kind, nil
}

// colorCodes are what plugins put into reasons and the names of their authors.
var colorCodes = regexp.MustCompile(`(?i)§[0-9a-fk-orx]`)

func (e *Entry) fill(f fields) (err error) {
	if e.Kind == moderation.BanAddress {
		if e.Address, err = netip.ParseAddr(strings.Trim(f.text("ip"), "/[]")); err != nil {
			return fmt.Errorf("the ip %.50q is not an address", f.text("ip"))
		}
	} else if e.Player.Name = f.text("name"); f.text("uuid") != "" {
		if e.Player.ID, err = uuid.Parse(f.text("uuid")); err != nil {
			return fmt.Errorf("the uuid %.50q is not a UUID", f.text("uuid"))
		}
	}
	if written := f.text("level"); written != "" {
		if level, err := strconv.ParseFloat(written, 64); err != nil {
			return fmt.Errorf("the level %.20q is not a number", written)
		} else if level < adminLevel {
			return fmt.Errorf("an operator of level %s may not ban or kick, and an admin may; if you want that, use ctl admin add", written)
		}
	}
	e.By, e.Reason = colorCodes.ReplaceAllString(f.text("source"), ""), colorCodes.ReplaceAllString(f.text("reason"), "")
	if e.At, err = date(f, "created"); err != nil {
		return err
	}
	if !strings.EqualFold(f.text("expires"), "forever") {
		e.Until, err = date(f, "expires")
	}
	return err
}

// pastYear9999 is how some plugins write a ban that never ends.
var pastYear9999 = regexp.MustCompile(`^\+?[1-9]\d{4,}-\d\d-\d\d`)

func date(f fields, key string) (t time.Time, err error) {
	if written := f.text(key); written != "" && !pastYear9999.MatchString(written) {
		if t, err = moderation.ParseDate(written); err != nil {
			return t, fmt.Errorf("%s: %w", key, err)
		}
	}
	if t.Year() > 9998 || t.Year() < 1 { // A zone can move it to where JSON has no spelling for it.
		return time.Time{}, nil
	}
	return t, nil
}
