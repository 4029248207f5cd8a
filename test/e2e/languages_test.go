package e2e

import (
	"errors"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerReadsFourLocalesAcrossLobbiesAndAMatch(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		n := harness.Deploy(t, door, harness.Config{
			"admins": []string{"ana"}, "chat.interval": "0s", "lobby.spread-margin": 1, "rounds.result-duration": "5m",
			"games.bed-wars.min-players": 4, "games.bed-wars.max-players": 4, "games.bed-wars.countdown-duration": 1,
		}, 2, 1)
		var read map[string][]string
		n.Mineflayer(&read, "languages.js", older, newer, n.ConfigFile())
		for _, name := range []string{"ana", "bia", "cem"} {
			chat := strings.Join(read[name], "\n")
			t.Logf("%s read:\n%s", name, chat)
			require.NotRegexp(t, `\b([Tt]he|[Yy]ou|[Yy]our|round|and|with)\b|[{}\x{fdd0}-\x{fdd2}]`, chat, "English is left in what %s read", name)
		}
	})
}

func TestALanguageOutlivesRedisAndARefusedLoginIsToldInIt(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Deploy(t, door, nil, 1, 0)
		join := func(name, locale string) (*harness.Player, error) {
			return harness.Dial(t, n.Proxy.Addr, bot.Options{Name: name, Locale: locale})
		}
		ana, err := join("ana", "en_us")
		require.NoError(t, err)
		ana.Ask("/language deutsch", "Deine Sprache ist jetzt Deutsch")
		bia, err := join("bia", "pt_br")
		require.NoError(t, err)
		bia.Hear("Boas-vindas, bia!")
		n.Ctl("ban", "bia", "--for", "49h", "Gold")
		require.ErrorContains(t, bia.AwaitEnd(), "Você está banido por 2 dias e 1 h.")
		ana.Close()

		rdb := redis.NewClient(&redis.Options{Addr: n.Redis.Addr})
		defer func() { _ = rdb.Close() }()
		harness.Eventually(t, "the archive to have the preferences", func() bool {
			pending, err := rdb.Keys(t.Context(), "*preferences:pending").Result()
			return err == nil && len(pending) == 0
		})
		n.Redis.Kill()
		n.Redis.Restart()

		harness.Eventually(t, "the ban to be told in her client's language", func() bool {
			_, err := join("bia", "pt_br")
			kicked, refused := errors.AsType[*bot.Kicked](err)
			return refused && strings.Contains(kicked.Reason.String(), "Você está banido por 2 dias") && strings.Contains(kicked.Reason.String(), "Motivo: Gold")
		})
		harness.Eventually(t, "a lobby to take ana", func() bool { ana, err = join("ana", "en_us"); return err == nil })
		ana.Insist("/lobby", "Du bist schon in der Lobby.")
	})
}

func TestTheProxySpeaksTheChosenLanguageOrElseTheFallback(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{"languages.fallback": "es"})
	_, err := harness.Dial(t, n.Proxy.Addr, bot.Options{Name: "no name"})
	require.ErrorContains(t, err, "Un nombre tiene de 1 a 16 letras")

	ana := n.Join("ana", "")
	ana.Hear("Welcome, ana!")
	ana.Ask("/language de", "Deine Sprache ist jetzt Deutsch")
	harness.Eventually(t, "the proxy to tell her in German of her next login", func() bool {
		older := n.Join("ana", "")
		older.Hear("Willkommen, ana!")
		n.Join("ana", "")
		return strings.Contains(older.AwaitEnd().Error(), "Du hast dich von einem anderen Ort aus angemeldet.")
	})
}
