package language

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type deaths struct{ Kill, Fall text.Template }

type tagLines struct {
	Caught, Safe text.Template
	Tips         []text.Template
	Signs        map[string]struct{ Text text.Template }
}

var (
	everyGame = config.Define("messages.every", deaths{Kill: "killed", Fall: "fell"})
	tagDeaths = config.Define("messages.tag", deaths{Kill: "killed", Fall: "fell"}).Inherit(everyGame)
	tag       = config.Define("messages.tag", tagLines{Caught: "caught", Safe: "safe", Tips: []text.Template{"&aRun", "Hide"}}).Translated(fstest.MapFS{
		"languages/es.yml":    {Data: []byte("messages: {every: {kill: mató, fall: cayó}, tag: {caught: pillado, safe: a salvo}}\nwords: {Run: Corre}")},
		"languages/pt_br.yml": {Data: []byte("messages: {tag: {caught: pego, safe: salvo}}")},
		"languages/fr.yml":    {Data: []byte("messages:\n  tag: {caught: touché, safe: '{oops}'}")},
	})
)

// network loads a config, whose languages section has more keys, and an owner's files.
func network(t *testing.T, keys, yaml string, files map[string]string) (*config.Config, *Set) {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
	}
	cfg, err := config.Parse("config.yml", fmt.Appendf(nil, "languages: {folder: %q, %s}\n%s", folder, keys, yaml), Section, TimeSection, everyGame, tagDeaths, tag)
	require.NoError(t, err)
	set, err := Load(cfg)
	require.NoError(t, err)
	return cfg, set
}

func readAll(set *Set, locale string, lines ...text.Template) (all []string) {
	for _, line := range lines {
		all = append(all, read(set, locale, line.With()))
	}
	return all
}

func TestAGameBringsTranslationsAndItsFaultsAreOnlyWarnings(t *testing.T) {
	cfg, set := network(t, "", "", nil)
	say := tag.In(cfg)
	require.Equal(t, []string{"pillado", "a salvo", "Corre", "Hide"}, readAll(set, "es_ar", say.Caught, say.Safe, say.Tips[0], say.Tips[1]))
	require.Equal(t, []string{"touché", "safe"}, readAll(set, "fr_ca", say.Caught, say.Safe))
	require.ErrorContains(t, cfg.Warnings(), `languages/fr.yml of the game tag:2: messages.tag.safe: unknown placeholder "oops"`)
	require.Equal(t, text.Template("Hide"), say.Tips[1], "a listed line that no language has is as it was")
}

func TestAnOwnersChangedLineIsNotHiddenByAShippedTranslationButByTheirOwn(t *testing.T) {
	cfg, set := network(t, "", "messages: {tag: {caught: GOTCHA, safe: safe}}", map[string]string{"pt.yml": "messages: {tag: {caught: PEGUEI}}"})
	say := tag.In(cfg)
	require.Equal(t, []string{"GOTCHA", "a salvo"}, readAll(set, "es_es", say.Caught, say.Safe))
	require.Equal(t, []string{"PEGUEI", "salvo"}, readAll(set, "pt_br", say.Caught, say.Safe))
}

func TestARegionsFileLiesOverTheLanguagesAndThatOverTheShippedOne(t *testing.T) {
	cfg, set := network(t, "", "messages: {tag: {signs: {door: {text: Door}}}}", map[string]string{
		"es.yml": "messages: {tag: {safe: seguro, signs: {door: [Puerta, grande]}}}", "es_ar.yml": "messages: {tag: {kill: liquidó}}",
	})
	lines := []text.Template{tagDeaths.In(cfg).Kill, tag.In(cfg).Safe, tag.In(cfg).Caught, tag.In(cfg).Signs["door"].Text}
	require.Equal(t, []string{"liquidó", "seguro", "pillado", "Puerta\ngrande"}, readAll(set, "es_ar", lines...))
	require.Equal(t, []string{"mató", "seguro", "pillado", "Puerta\ngrande"}, readAll(set, "es_es", lines...))
}

func TestASharedLineIsWrittenOnceAndAGameMayHaveItsOwn(t *testing.T) {
	for yaml, want := range map[string][]string{
		"messages: {every: {kill: slew}}":                      {"slew", "fell", "slew", "cayó"},
		"messages: {every: {kill: slew}, tag: {kill: killed}}": {"slew", "fell", "slew", "cayó"}, // as an older `init` wrote it
		"messages: {every: {kill: slew}, tag: {kill: tagged}}": {"tagged", "fell", "tagged", "cayó"},
		"messages: {tag: {fall: tripped}}":                     {"killed", "tripped", "mató", "tripped"},
	} {
		cfg, set := network(t, "", yaml, nil)
		say := tagDeaths.In(cfg)
		require.Equal(t, want, append(readAll(set, "en_us", say.Kill, say.Fall), readAll(set, "es_es", say.Kill, say.Fall)...), yaml)

		again, err := config.Parse("journal", []byte(config.Excerpt(cfg, everyGame, tagDeaths)), everyGame, tagDeaths)
		require.NoError(t, err)
		require.Equal(t, deaths{text.Template(want[0]), text.Template(want[1])}, tagDeaths.In(again), yaml)
	}
	require.NotContains(t, config.Commented(everyGame, tagDeaths, tag), "tag:\n    kill")
}

func TestTheFallbackServesUnknownLocalesAndShippedLinesCanBeTurnedOff(t *testing.T) {
	cfg, set := network(t, "fallback: es", "", nil)
	for locale, want := range map[string]string{"ja_jp": "pillado", "": "pillado", "en_gb": "caught", "en_pt": "caught", "pt_pt": "pego"} {
		require.Equal(t, want, read(set, locale, tag.In(cfg).Caught.With()), locale)
	}
	cfg, set = network(t, "shipped: false", "", nil)
	require.Equal(t, []string{"en"}, set.Locales())
	require.Empty(t, cfg.KeyedLines())

	cfg, err := config.Parse("config.yml", []byte("languages:\n  fallback: klingon"), Section)
	require.NoError(t, err)
	_, err = Load(cfg)
	require.ErrorContains(t, err, `config.yml:2: languages.fallback: no language is called "klingon"; use one of en, `)
}

func TestALanguageIsFoundAsPlayersTypeIt(t *testing.T) {
	_, set := network(t, "", "", nil)
	for typed, want := range map[string]string{
		"es": "es", "ES-mx": "es", "espanol": "es", "Español": "es", "spanish": "es", "pt": "pt_br", "English": "en", "en_us": "en", "fr": "fr", "ja": "", "": "", "x y": "",
	} {
		found, _ := set.Find(typed)
		require.Equal(t, want, found.Locale, typed)
	}
}

func TestADurationHasItsTwoLargestUnits(t *testing.T) {
	cfg, set := network(t, "", "", map[string]string{"it.yml": "messages: {time: {days: '{count} {count|giorno|giorni}', hours: '{count} {count|ora|ore}', both: '{first} e {second}'}}"})
	for d, want := range map[time.Duration][2]string{
		47 * time.Hour: {"1d 23h", "1 giorno e 23 ore"}, 48*time.Hour - time.Second: {"2d", "2 giorni"}, 0: {"1s", "1s"}, 61 * time.Minute: {"1h 1m", "1 ora e 1m"},
	} {
		require.Equal(t, want, [2]string{Duration(cfg, d).String(), read(set, "it_it", Duration(cfg, d))})
	}
}

func TestWhatWasMeantForALanguageAndIsNotReadIsNamed(t *testing.T) {
	for name, warned := range map[string]bool{
		"es.yml.txt": true, "pt_BR.json": true, "de.properties": true, "README.txt": false, "es.yml.bak": false, "es.yml~": false, ".DS_Store": false,
	} {
		cfg, _ := network(t, "shipped: false", "", map[string]string{name: ""})
		if warned {
			require.ErrorContains(t, cfg.Warnings(), name+" is not read")
		} else {
			require.Empty(t, cfg.Warnings(), name)
		}
	}

	t.Chdir(t.TempDir())
	warnings := func(yaml string) config.Errors {
		cfg, err := config.Parse("config.yml", []byte(yaml), Section)
		require.NoError(t, err)
		_, err = Load(cfg)
		require.NoError(t, err)
		return cfg.Warnings()
	}
	require.Empty(t, warnings(""))
	require.ErrorContains(t, warnings("languages: {folder: langs}"), "config.yml:1: languages.folder: there is no folder langs")
}
