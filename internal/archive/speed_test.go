package archive

import (
	"fmt"
	"testing"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

var operations = []string{"A profile by name", "The top 50 of a leaderboard", "A player's last 10 rounds", "Storing a round and pruning one"}

// stocked returns the operations on an archive of so many rounds, and a tenth as many players.
func stocked(b *testing.B, rounds int64) []func() {
	a := open(b, b.TempDir(), SQLite)
	name := func(n int64) string { return fmt.Sprint("p", n%(rounds/10)) }
	next := int64(0)
	addOne := func() {
		next++
		add(b, a, won(next, name(next), name(next+1), name(next+2), name(next+3)))
	}
	for range rounds {
		addOne()
	}
	ctx, board := b.Context(), stats.Board{Game: "mace", Stat: stats.Wins, Period: "all"}
	return []func(){
		func() { must(a.Profile(ctx, must(a.Named(ctx, "P7"))(b)))(b) },
		func() { must(a.Leaderboard(ctx, board, stats.Entry{}, 50))(b) },
		func() { must(a.Rounds(ctx, Filter{Player: idOf("p7"), Limit: 10}))(b) },
		func() { addOne(); prune(b, a, int(rounds)) },
	}
}

func BenchmarkTableArchive(b *testing.B) {
	small, large := stocked(b, 1000), stocked(b, 10_000)
	for i, name := range operations {
		baseline, figure := testenv.Medians(300, small[i], large[i])
		testenv.Row{What: name + ", 10,000 rounds stored", Figure: figure, Unit: "µs", Baseline: baseline, Against: "1,000 rounds", Most: 1.1}.Report(b)
	}
}
