package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestPlayersOfOneMatchEachReadTheirOwnLanguage(t *testing.T) {
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "es.yml"), []byte(`
messages:
  round: {sidebar-round: "Ronda {round}"}
  mace-roulette: {start: "¡La ronda ha empezado!", mace-name: "&cMaza maldita"}
`), 0o644))
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, harness.Config{
			"languages.folder": folder, "games.mace-roulette.max-players": 2, "games.mace-roulette.countdown-duration": 1,
		})
		ana, err := harness.Dial(t, n.Proxy.Addr, bot.Options{Name: "ana", Locale: "es_mx"})
		require.NoError(t, err)
		ben := n.Join("ben", "")
		ana.Say("/play mace-roulette")
		ben.Say("/play mace-roulette")

		for p, want := range map[*harness.Player][4]string{
			ana: {"¡La ronda ha empezado!", "Ronda 1", "Maza maldita", "La ronda empieza en 1"},
			ben: {"The round has begun!", "Round 1", "Cursed Mace", "The round starts in 1"},
		} {
			p.Hear(want[0])
			p.Hear(want[3]) // which the file lacks
			p.Await("the sidebar, and the mace in someone's hand", func(v *bot.View) bool {
				held := v.Held()
				for _, e := range v.Entities {
					if e.Held.Type == item.Mace {
						held = e.Held
					}
				}
				_, lines := v.Sidebar()
				return slices.ContainsFunc(lines, func(line text.Text) bool { return line.String() == want[1] }) && held.Name == want[2]
			})
		}
	})
}
