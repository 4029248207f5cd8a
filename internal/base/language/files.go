package language

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	bcp47 "golang.org/x/text/language"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// shipped has a folder for each language, with a file for each part of the network. Games bring their own.
//
//go:embed shipped
var shipped embed.FS

// file is the lines of one language file.
type file struct {
	tag   bcp47.Tag
	lines text.Language
}

const misnamed = "its name must be a locale that no other file has, such as es.yml or pt_br.yml"

// strayFile matches what was probably meant for a language: a file that an editor
// gave a second extension, one in a plugin's format, or a folder for a locale.
var strayFile = regexp.MustCompile(`^([a-z]{2}|[a-z]{2,3}[_-][a-z]{2})((\.ya?ml)?\.txt|\.json|\.properties|\.lang)?$`)

func warn(cfg *config.Config, err error) error {
	return cfg.Explain(Section, config.At("folder", config.Warning(err)))
}

// stem returns a language file's name without its extension, and false for any other file.
func stem(name string) (string, bool) {
	name = strings.ToLower(name)
	extension := path.Ext(name)
	return strings.TrimSuffix(name, extension), !strings.HasPrefix(name, ".") && (extension == ".yml" || extension == ".yaml")
}

// readOwners reads the files in the owner's folder, if there is one.
func readOwners(cfg *config.Config, folder string, defaults, lines []config.Line) (files []file, _ error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		if folder != "" && filepath.Clean(folder) != defaultFolder {
			return nil, warn(cfg, fmt.Errorf("there is no folder %s, so no language file of yours is read", folder))
		}
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the folder of languages: %w", err)
	}
	translator := cfg.Translator(defaults, lines)
	var faults []error
	for _, entry := range entries {
		locale, isLanguage := stem(entry.Name())
		name := filepath.Join(folder, entry.Name())
		if !isLanguage {
			if meant := strayFile.FindStringSubmatch(strings.ToLower(entry.Name())); meant != nil {
				faults = append(faults, warn(cfg, fmt.Errorf("%s is not read: a language is one YAML file, named like %s.yml", name, meant[1])))
			}
			continue
		}
		tag, err := bcp47.Parse(locale)
		if err != nil || tag == bcp47.Und || slices.ContainsFunc(files, func(f file) bool { return f.tag == tag }) {
			faults = append(faults, config.Errors{{File: name, Cause: misnamed}})
			continue
		}
		translated, err := translator.ReadFile(name)
		faults, files = append(faults, err), append(files, file{tag, translated})
	}
	return files, config.Collect(faults...)
}

// readShipped reads the files that come with Roundhouse, and those of each game. Each
// of its results has one file for each language. A line with a fault is left out.
func readShipped(cfg *config.Config, defaults []config.Line) (origins [][]file, own, games error) {
	translator := cfg.Defaults().Translator(defaults, defaults)
	files, own := readTree(translator, shipped, "Roundhouse", true)
	origins = append(origins, files)
	for section, tree := range cfg.LanguageFiles {
		files, err := readTree(translator, tree, "the game "+strings.TrimPrefix(section, "messages."), false)
		origins, games = append(origins, files), config.Collect(games, err)
	}
	return origins, own, games
}

// CheckShipped returns the faults of every file that comes with Roundhouse or with a config's games.
func CheckShipped(cfg *config.Config) error {
	_, own, games := readShipped(cfg, cfg.Defaults().Lines())
	return config.Collect(own, games)
}

// readTree reads every language file in a tree. Each is named for its locale, unless its folder is.
func readTree(translator *config.Translator, tree fs.FS, owner string, inFolders bool) (files []file, _ error) {
	var faults []error
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		locale, isLanguage := stem(path.Base(name))
		if err != nil || entry.IsDir() || !isLanguage {
			return err
		}
		if inFolders {
			locale = path.Base(path.Dir(name))
		}
		tag, err := bcp47.Parse(locale)
		if err != nil {
			faults = append(faults, config.Errors{{File: name + " of " + owner, Cause: misnamed}})
			return nil
		}
		data, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		lines, err := translator.Read(name+" of "+owner, data)
		faults = append(faults, err)
		if i := slices.IndexFunc(files, func(f file) bool { return f.tag == tag }); i >= 0 {
			maps.Copy(files[i].lines, lines)
		} else {
			files = append(files, file{tag, lines})
		}
		return nil
	})
	return files, config.Collect(append(faults, err)...)
}
