package cli

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/cli/ctl"
	"github.com/roundhouse-mc/roundhouse/internal/cli/lists"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// mostSkipsShown is how many of a file's skipped entries are printed for each outcome. --json has all.
const mostSkipsShown = 20

type importListsCommand struct {
	Files  []string `arg:"" name:"file" help:"banned-players.json, banned-ips.json, whitelist.json or ops.json, or a server's folder that has them."`
	DryRun bool     `env:"-" help:"Say what would be done, and change nothing."`
	byFlag
}

// importedList is what became of one file.
type importedList struct {
	File    string          `json:"file"`
	Kind    moderation.Kind `json:"kind"`
	Added   int             `json:"added"`
	Skipped []skippedEntry  `json:"skipped"`

	entries []lists.Entry
}

type skippedEntry struct {
	Entry   int                `json:"entry"` // from 1
	Subject string             `json:"subject"`
	Outcome moderation.Outcome `json:"outcome"`
	Why     string             `json:"why"`
}

var skipReasons = map[moderation.Outcome]string{
	moderation.InForce: "already in force",
	moderation.Expired: "it has expired",
	moderation.Lifted:  "staff have lifted or changed it here since",
	moderation.Invalid: "it has no UUID, or a name that no player can have",
}

var listNouns = map[moderation.Kind][2]string{
	moderation.Ban:          {"ban", "bans"},
	moderation.BanAddress:   {"ban of an address", "bans of addresses"},
	moderation.WhitelistAdd: {"player to the whitelist", "players to the whitelist"},
	moderation.AdminAdd:     {"admin", "admins"},
}

// Run reads every file before it sends any, so that a damaged one changes nothing.
func (c *importListsCommand) Run(o *operator) error {
	files, err := c.read()
	if err != nil {
		return err
	}
	actions := []moderation.Action{}
	for _, f := range files {
		for _, e := range f.entries {
			if e.Fault == "" {
				e.By = cmp.Or(e.By, c.By)
				actions = append(actions, e.Action)
			}
		}
	}
	if len(actions) > moderation.MaxImport {
		return fmt.Errorf("the files have %d entries, and one import takes %d: import them one by one", len(actions), moderation.MaxImport)
	}
	answer, err := o.client.Call(o.ctx, http.MethodPost, "admin/import", map[string]any{"actions": actions, "dryRun": c.DryRun})
	if err != nil {
		return o.explain(err)
	}
	outcomes, _ := answer["outcomes"].([]any)
	if len(outcomes) != len(actions) {
		return fmt.Errorf("the api answered for %d of %d entries: see what is in force with ctl log", len(outcomes), len(actions))
	}
	var words []string
	for _, f := range files {
		outcomes = f.settle(outcomes)
		words = append(words, f.describe(c.DryRun)...)
		if f.Kind == moderation.WhitelistAdd && answer["whitelisting"] != true && wasWhitelisting(f.File) {
			words = append(words, "  That server had its whitelist on, and this network has it off. Turn it on with: roundhouse ctl whitelist on")
		}
	}
	if c.DryRun {
		words = append(words, "This was a dry run: nothing was changed.")
	}
	return o.print(map[string]any{"dryRun": c.DryRun, "files": files}, strings.Join(words, "\n"))
}

func (c *importListsCommand) read() (files []*importedList, err error) {
	for _, given := range c.Files {
		paths, err := listsAt(given)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			list, err := readList(path)
			if err != nil {
				return nil, fmt.Errorf("%w; nothing was imported", err)
			}
			files = append(files, &importedList{File: path, Kind: list.Kind, Skipped: []skippedEntry{}, entries: list.Entries})
		}
	}
	return files, nil
}

// listsAt returns a file's path, or those of the lists in a folder.
func listsAt(given string) (paths []string, err error) {
	if info, err := os.Stat(given); err != nil || !info.IsDir() {
		return []string{given}, err
	}
	for _, name := range lists.Names {
		if _, err := os.Stat(filepath.Join(given, name)); !os.IsNotExist(err) {
			paths = append(paths, filepath.Join(given, name))
		}
	}
	if paths == nil {
		err = fmt.Errorf("%s has none of %s: name the folder that has server.properties", given, strings.Join(lists.Names, ", "))
	}
	return paths, err
}

func readList(path string) (lists.List, error) {
	file, err := os.Open(path)
	if err != nil {
		return lists.List{}, err
	}
	defer file.Close()
	list, err := lists.Read(path, file)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return list, err
}

// settle takes the file's own outcomes off the front of the api's.
func (f *importedList) settle(outcomes []any) (rest []any) {
	for i, e := range f.entries {
		outcome := moderation.Invalid
		if e.Fault == "" {
			outcome, outcomes = moderation.Outcome(fmt.Sprint(outcomes[0])), outcomes[1:]
		}
		if outcome == moderation.Added {
			f.Added++
		} else {
			f.Skipped = append(f.Skipped, skippedEntry{i + 1, e.Subject, outcome, cmp.Or(e.Fault, skipReasons[outcome], string(outcome))})
		}
	}
	return outcomes
}

func (f *importedList) describe(dryRun bool) []string {
	add, skip, noun := "added", "skipped", listNouns[f.Kind][1]
	if dryRun {
		add, skip = "would add", "skip"
	}
	if f.Added == 1 {
		noun = listNouns[f.Kind][0]
	}
	lines := []string{fmt.Sprintf("%s: %s %d %s, %s %d", f.File, add, f.Added, noun, skip, len(f.Skipped))}
	shown, hidden := map[moderation.Outcome]int{}, 0
	for _, s := range f.Skipped {
		if shown[s.Outcome]++; shown[s.Outcome] > mostSkipsShown {
			hidden++
			continue
		}
		subject := ctl.Record{"subject": cmp.Or(s.Subject, "nobody")}.Text("subject")
		lines = append(lines, fmt.Sprintf("  entry %d, %.40s: %s", s.Entry, subject, s.Why))
	}
	if hidden > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more, which --json lists", hidden))
	}
	return lines
}

var whitelistOn = regexp.MustCompile(`(?mi)^\s*white-list\s*=\s*true\b`)

// wasWhitelisting reports whether the server.properties beside a list turn the whitelist on.
func wasWhitelisting(list string) bool {
	properties, _ := os.ReadFile(filepath.Join(filepath.Dir(list), "server.properties")) // Without them there is nothing to say.
	return whitelistOn.Match(properties)
}
