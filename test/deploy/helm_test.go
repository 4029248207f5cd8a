package deploy

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// endlessDuels makes matches of two that only the test ends. Each shard has one
// slot, and two should be free, so a match makes the desired shards three.
var endlessDuels = harness.Config{
	"games.mace-roulette.max-players": 2, "games.mace-roulette.fuse": "10m", "games.mace-roulette.radius": 14,
	"rounds.walkover-after": "10m", "rounds.idle-limit": "0s", "scaling.free-slots": 2,
}

// release is the chart, installed.
type release struct {
	*kubelet
	flags   []string
	service *harness.Balancer // in place of the proxies' Service
}

const releaseName = "roundhouse"

func TestTheChartInstallsScalesOutlivesAnEvictionUpgradesAndUninstalls(t *testing.T) {
	harness.Binary(t)
	redis, postgres := testenv.StartRedis(t, "--requirepass", "a redis password"), testenv.StartPostgres(t).NewDatabase(t)
	r := release{kubelet: &kubelet{kubernetes: startKubernetes(t), pods: map[string]*pod{}}}
	status, answer := r.call(http.MethodPost, core("pods"), `{"metadata": {"name": "root"}, "spec": {"containers": [{"name": "a", "image": "a"}]}}`)
	require.Equal(t, http.StatusForbidden, status)
	require.Contains(t, answer, "restricted", "the namespace enforces the level")

	r.addKind("monitoring.coreos.com", "v1", "PodMonitor")
	r.addKind("monitoring.coreos.com", "v1", "PrometheusRule")
	r.adaptMetrics(func(metric string) (most float64) {
		for _, api := range r.ready("api") {
			most = max(most, api.Metric(metric))
		}
		return most
	})
	r.create(core("secrets"), `{"metadata": {"name": "own"}, "stringData": {"redis": "a redis password", "password": %q, "url": %q}}`, testenv.PostgresPassword, postgres)
	r.flags = []string{releaseName, chart(t), "--set-file", "config=" + endlessDuels.File(t), "--values", write(t, filepath.Join(t.TempDir(), "values.yaml"), `
redis: {url: "`+redis.URL+`", passwordSecret: {name: own, key: redis}}
postgres: {urlSecret: {name: own}, passwordSecret: {name: own}}
proxy: {replicas: 1, offline: true}
lobby: {replicas: 1}
gamesrv: {maxMatches: 1, autoscaling: {scaleDownAfterSeconds: 0}}
api: {ingress: {host: play.example.com, tlsSecret: certificate}}
files:
  languages/nl.yml: 'messages: {proxy: {motd: "Welkom\nthuis"}}'
`)}
	r.helm(append([]string{"install"}, r.flags...)...)
	r.awaitRollout(2)
	require.Len(t, r.objects(), 23, "%v", r.objects())
	secrets := r.secret(releaseName + "-secrets")
	ctl := harness.Start(t, []string{"ROUNDHOUSE_ADMIN_TOKEN=" + string(secrets["admin-token"])}, "ctl", "--api", r.ready("api")[0].HTTP, "status")
	require.Zero(t, ctl.Wait(), ctl.Output())

	r.service = harness.StartBalancer(t, r.ready("proxy")[0].Process)
	ana, ben := r.duel("ana", "ben")
	r.awaitRollout(3)
	r.evictTheBusyShard()
	r.awaitRollout(3)

	old := slices.Concat(r.ready("proxy"), r.ready("lobby"), r.ready("gamesrv"), r.ready("api"))
	r.helm(append([]string{"upgrade", "--set", "logLevel=debug"}, r.flags...)...)
	r.until("the old pods to be gone", func() bool {
		ana, ben = r.follow(ana), r.follow(ben)
		return !slices.ContainsFunc(old, func(p *pod) bool { return p.Running() })
	})
	r.awaitRollout(3)
	require.Equal(t, secrets, r.secret(releaseName+"-secrets"))
	r.awaitPlayersOnAShard()
	r.resign(ben, ana)
	r.awaitRollout(2)

	r.helm("uninstall", releaseName)
	r.until("all of it to be gone", func() bool {
		var pods struct{ Items []any }
		return r.get(core("pods"), &pods) && len(pods.Items)+len(r.objects()) == 0
	})
	require.NotEmpty(t, r.secret("own"))
}

// objects lists what the chart has made.
func (r release) objects() (names []string) {
	for _, path := range []string{
		core("services"), core("configmaps"), core("secrets"), grouped("apps/v1", "deployments"), grouped("policy/v1", "poddisruptionbudgets"),
		grouped("autoscaling/v2", "horizontalpodautoscalers"), grouped("networking.k8s.io/v1", "networkpolicies"), grouped("networking.k8s.io/v1", "ingresses"),
		grouped("monitoring.coreos.com/v1", "podmonitors"), grouped("monitoring.coreos.com/v1", "prometheusrules"),
	} {
		var list struct{ Items []podObject }
		require.True(r.t, r.get(path+"?labelSelector=app.kubernetes.io/name%3Droundhouse", &list), path)
		for _, item := range list.Items {
			names = append(names, filepath.Base(path)+"/"+item.Metadata.Name)
		}
	}
	return names
}

// awaitRollout waits until the pods are those that the values ask for, with so many shards, and all are ready.
func (r release) awaitRollout(shards int) {
	r.t.Helper()
	r.until(fmt.Sprint("every pod to be ready, with shards: ", shards), func() bool {
		var pods struct{ Items []any }
		return r.get(core("pods"), &pods) && len(pods.Items) == 4+shards &&
			len(r.ready("proxy")) == 1 && len(r.ready("lobby")) == 1 && len(r.ready("api")) == 2 && len(r.ready("gamesrv")) == shards
	})
}

func (r release) join(name string, transferred bool) *harness.Player {
	p, err := harness.Dial(r.t, r.service.Addr, bot.Options{Name: name, ViewDistance: 2, SkipChunks: true, Patience: harness.Patience, Transferred: transferred})
	require.NoError(r.t, err)
	return p
}

// follow does what the game does if a proxy has handed it over.
func (r release) follow(p *harness.Player) *harness.Player {
	if p.Err() == nil {
		return p
	}
	require.ErrorAs(r.t, p.Err(), new(*bot.Transferred))
	r.service.PointAt(r.ready("proxy")[0].Process)
	return r.join(p.Name(), true)
}

func (r release) duel(one, other string) (*harness.Player, *harness.Player) {
	var players []*harness.Player
	for _, name := range []string{one, other} {
		p := r.join(name, false)
		p.Ask("/play mace-roulette", "You are in the queue")
		players = append(players, p)
	}
	for _, p := range players {
		p.Hear("The round has begun")
	}
	return players[0], players[1]
}

// resign ends a duel, and waits until each api's public port lists it as the only round.
func (r release) resign(loser, winner *harness.Player) {
	loser.Say("/leave")
	winner.Hear(winner.Name() + " wins the round")
	for _, api := range r.ready("api") {
		r.until("the round to be stored", func() bool {
			var list harness.List[harness.Round]
			_, body := (&harness.Process{HTTP: api.port("public")}).Get("/api/v1/rounds")
			return json.Unmarshal([]byte(body), &list) == nil && len(list.Items) == 1 && list.Items[0].Outcome == "won"
		})
	}
}

func (r release) evict(p *pod) (status int) {
	status, _ = r.call(http.MethodPost, core("pods/"+p.Metadata.Name+"/eviction"),
		fmt.Sprintf(`{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": %q}}`, p.Metadata.Name))
	return status
}

func (r release) evictTheBusyShard() {
	shards := r.ready("gamesrv")
	i := slices.IndexFunc(shards, func(p *pod) bool { return p.Metric("roundhouse_matches{") == 1 })
	busy, idle := shards[i], shards[(i+1)%len(shards)]
	r.until("the budget to allow an eviction", func() bool { return r.evict(busy) == http.StatusCreated })
	evicted := time.Now()
	require.Equal(r.t, http.StatusTooManyRequests, r.evict(idle), "the budget allows no second one")
	r.until("the shard's pod to be gone", func() bool { return !r.get(core("pods/"+busy.Metadata.Name), nil) })
	r.t.Logf("the evicted shard was gone after %v", time.Since(evicted).Round(100*time.Millisecond))
	require.Less(r.t, time.Since(evicted), 30*time.Second)
	r.awaitPlayersOnAShard()
}

func (r release) awaitPlayersOnAShard() {
	r.t.Helper()
	r.until("both players to be on the shard that the match moved to", func() bool {
		return slices.ContainsFunc(r.ready("gamesrv"), func(p *pod) bool {
			return p.Metric("roundhouse_migrations_total") == 1 && p.Metric("roundhouse_rejoins_total") >= 2
		})
	})
}
