package e2e

import (
	"errors"
	"maps"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// balanced is a network in online mode, whose players come through a load balancer.
type balanced struct {
	*harness.Network
	t        *testing.T
	sessions *harness.Sessions
	balancer *harness.Balancer
	old      *harness.Process
}

func newBalanced(t *testing.T, more harness.Config) *balanced {
	b := &balanced{t: t, sessions: harness.StartSessions(t)}
	config := harness.Config{
		"proxy.session-server": b.sessions.URL, "proxy.hand-over-delay": "500ms", "chat.interval": "0s",
		"games.mace-roulette.max-players": 2, "games.mace-roulette.countdown-duration": "5m",
		"games.sulphur-cube.countdown-duration": "0s", "games.sulphur-cube.min-players": 2,
	}
	maps.Copy(config, more)
	b.Network = harness.New(t, harness.BuiltIn, config)
	b.Online, b.Redis = true, testenv.StartRedis(t)
	for _, p := range []*harness.Process{b.Start("api"), b.Start("lobby"), b.Start("gamesrv"), b.Start("proxy")} {
		p.AwaitReady()
	}
	b.old, b.balancer = b.Proxy, harness.StartBalancer(t, b.Proxy)
	return b
}

func (b *balanced) join(name string) *harness.Player {
	p, err := harness.Dial(b.t, b.balancer.Addr, bot.Options{Name: name, Authenticate: b.sessions.As(name)})
	require.NoError(b.t, err)
	return p
}

// follow does what the game does with each Transfer, until the player stands in a
// world. Before each login it calls before, if that is set. Any goroutine may call it.
func (b *balanced) follow(p *harness.Player, before func(attempt int)) (*harness.Player, error) {
	ctx := harness.Context(b.t)
	name, err := p.Name(), p.Wait(ctx, func(*bot.View) bool { return false })
	for attempt := 0; ; attempt++ {
		to, ok := errors.AsType[*bot.Transferred](err)
		if !ok {
			return p, err
		}
		assert.Equal(b.t, b.balancer.Addr, to.Addr)
		if before != nil {
			before(attempt)
		}
		p, err = harness.Dial(b.t, to.Addr, bot.Options{Name: name, Authenticate: b.sessions.As(name), Transferred: true})
	}
}

// replace stops the old proxy, has each player follow, and waits for it to exit.
func (b *balanced) replace(players ...**harness.Player) {
	b.old.Signal(syscall.SIGTERM)
	var following sync.WaitGroup
	for _, p := range players {
		following.Go(func() {
			var err error
			*p, err = b.follow(*p, nil)
			assert.NoError(b.t, err)
		})
	}
	following.Wait()
	require.False(b.t, b.t.Failed())
	require.Zero(b.t, b.old.Wait())
	require.NotContains(b.t, b.old.Output(), "did not reach another proxy")
}

func worldOf(p *harness.Player) string {
	return harness.Read(p, func(v *bot.View) string { return v.Dimension })
}

func TestAProxyThatStopsHandsOverPlayersWithTheirSeatsTicketsAndVisits(t *testing.T) {
	t.Parallel()
	survival := harness.StartForeign(t, harness.ForeignOptions{Name: "survival", Threshold: 256})
	b := newBalanced(t, survivalAt(survival.Addr))
	ana, ben, cy, di, eve, flo := b.join("ana"), b.join("ben"), b.join("cy"), b.join("di"), b.join("eve"), b.join("flo")
	next := b.Start("proxy")
	next.AwaitReady()
	b.balancer.PointAt(next)
	stays := b.join("stays")
	startMatch("sulphur-cube", ana, stays)
	for _, p := range []*harness.Player{ben, cy} {
		p.Say("/play mace")
	}
	ben.Hear("The round starts in")
	cy.Hear("The round starts in")
	di.Ask("/play slender", "Slender")
	formParty(eve, flo)
	eve.Insist("/server survival", "Sending you")
	awaitWorld(eve, "survival", 2)
	awaitWorld(flo, "survival", 2)

	players, worlds := []**harness.Player{&ana, &ben, &cy, &di, &eve, &flo}, map[string]string{}
	for _, p := range players {
		worlds[(*p).Name()] = worldOf(*p)
	}
	b.replace(players...)
	for _, p := range players {
		require.Equal(t, worlds[(*p).Name()], worldOf(*p), (*p).Name())
	}
	ana.Say("still here")
	stays.Hear("still here")
	require.False(t, harness.Read(stays, func(v *bot.View) bool { return v.Heard("is back") }), "the match never saw her go")
	ben.Say("ready")
	cy.Hear("ready")
	di.Ask("/leave", "You left the queue for Slender")
	eve.Ask("/party list", "flo on Survival")
	require.Equal(t, 2, survival.Players())
	require.EqualValues(t, 7, next.Metric("roundhouse_proxy_players"))
}

func TestPlayersInAnAgentsMatchAreHandedOverToTheirSeats(t *testing.T) {
	t.Parallel()
	b := newBalanced(t, nil)
	ana, ben := b.join("ana"), b.join("ben")
	server, _ := startFakeTag(t, b.Network, 775, new(atomic.Bool))
	formParty(ana, ben)
	ana.Insist("/play", "/play tag")
	ana.Say("/play tag")
	inPlay := func(l harness.List[harness.Match]) bool {
		return len(l.Items) == 1 && l.Items[0].State == "ACTIVE" && len(l.Items[0].Players) == 2
	}
	before := harness.Await(b.Network, "matches", "play", inPlay)
	awaitWorld(ana, "tag", 2)
	awaitWorld(ben, "tag", 2)
	next := b.Start("proxy")
	next.AwaitReady()
	b.balancer.PointAt(next)

	b.replace(&ana, &ben)
	awaitWorld(ana, "tag", 1)
	awaitWorld(ben, "tag", 1)
	require.Equal(t, before.Items[0].Round, harness.Await(b.Network, "matches", "play", inPlay).Items[0].Round)
	harness.Eventually(t, "the server to have each once", func() bool { return server.Players() == 2 })
}

func TestAPlayerWhomTheBalancerGivesBackIsHandedOverAgain(t *testing.T) {
	t.Parallel()
	b := newBalanced(t, nil)
	ana, ben := b.join("ana"), b.join("ben")
	startMatch("sulphur-cube", ana, ben)
	world := worldOf(ana)

	// With no second proxy a match plays on, and nobody else gets in.
	cy := b.join("cy")
	b.old.Signal(syscall.SIGTERM)
	require.ErrorContains(t, cy.AwaitEnd(), "restarting")
	_, err := harness.Dial(t, b.balancer.Addr, bot.Options{Name: "cy", Authenticate: b.sessions.As("cy")})
	require.ErrorContains(t, err, "restarting")
	ana.Ask("still playing", "still playing")

	next := b.Start("proxy")
	var following sync.WaitGroup
	for _, p := range []*harness.Player{ana, ben} {
		following.Go(func() {
			back, err := b.follow(p, func(attempt int) {
				if attempt > 0 {
					b.balancer.PointAt(next)
				}
			})
			if assert.NoError(t, err) {
				assert.Equal(t, world, worldOf(back))
			}
		})
	}
	following.Wait()
	require.Zero(t, b.old.Wait())
}

func TestGateTakesThePlayersOfABuiltInProxy(t *testing.T) {
	t.Parallel()
	gate := testenv.Gate(t)
	b := newBalanced(t, nil)
	ana, ben := b.join("ana"), b.join("ben")
	startMatch("sulphur-cube", ana, ben)
	world := worldOf(ana)
	next := b.Start("proxy", "--gate", gate)
	next.AwaitReady()
	b.balancer.PointAt(next)
	b.replace(&ana, &ben)
	for _, p := range []*harness.Player{ana, ben} {
		p.Await("their match", func(v *bot.View) bool { return v.Loaded && v.Dimension == world })
	}
}

func TestOnlyOneInAMatchIsLostToAnAddressWithNoOtherProxyBehindIt(t *testing.T) {
	t.Parallel()
	b := newBalanced(t, harness.Config{"rounds.walkover-after": "5m"})
	direct, err := harness.Dial(t, b.old.Addr, bot.Options{Name: "direct", Authenticate: b.sessions.As("direct")})
	require.NoError(t, err)
	ana, ben := b.join("ana"), b.join("ben")
	startMatch("sulphur-cube", ana, ben)
	b.Start("proxy").AwaitReady()
	b.old.Signal(syscall.SIGTERM)
	require.ErrorContains(t, direct.AwaitEnd(), "restarting", "its address is this proxy's alone")

	harness.Eventually(t, "the first to be given up", func() bool { return b.old.Metric(`roundhouse_proxy_handovers_total{result="failed"`) == 1 })
	if ana.Err() != nil {
		ana, ben = ben, ana
	}
	require.ErrorAs(t, ben.Err(), new(*bot.Transferred))
	ana.Ask("still playing", "still playing")
}
