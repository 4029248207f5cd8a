package proxy

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/community/locale"
	"github.com/roundhouse-mc/roundhouse/internal/community/places"
	"github.com/roundhouse-mc/roundhouse/internal/community/social"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// visitors does for the players on servers to visit what a lobby does for its own:
// it holds their presence, applies bans and kicks, and shows them what is sent to
// them. It suits any goroutine.
type visitors struct {
	env      node.Env
	store    *cluster.Stores
	node     *cluster.Node // set before the door opens
	games    *catalog.Catalog
	console  *console.Console
	social   social.Service[*visitor]
	commands *command.Set[*visitor]
	stays    sync.WaitGroup
}

func newVisitors(env node.Env, store *cluster.Stores) (*visitors, error) {
	games, err := catalog.New(env, nil)
	if err != nil {
		return nil, err
	}
	vs := &visitors{store: store, games: games, console: console.New(env, store, games, func(control.Call) {})}
	env.Granted = vs.console.Granted
	vs.env = env
	vs.social = social.Service[*visitor]{
		Presence: store.Presence, Profiles: store.Profiles, Matches: store.Matches, Games: games, Granted: vs.console.Granted,
		Nearby: func(*visitor) []string { return nil },
	}
	lobby := command.Command[*visitor]{
		Usage: "lobby", Aliases: []string{"hub"}, Permission: permission.Leave,
		Run: func(_ context.Context, c *command.Call[*visitor]) error {
			c.Player.visit.Connect(cluster.AnyLobby)
			return nil
		},
	}
	vs.commands = command.NewSet(env, append(vs.social.Commands(), lobby, places.Command(env, store.Registry, places.Seats[*visitor]{}))...)
	return vs, nil
}

// run keeps the bans and the games' titles up to date until ctx ends.
func (vs *visitors) run(ctx context.Context) {
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { vs.games.Watch(ctx, vs.store.Games, nil) })
	vs.console.Run(ctx)
}

// visitor is one player's stay on a server to visit. It implements door.Stay.
type visitor struct {
	door.Visitor
	env     node.Env
	visit   *cluster.Visit // nil if the player could not be taken in
	guest   *console.Guest
	speaker chat.Speaker
	// work carries what may wait, for Redis or for the client, to the stay's goroutine.
	work chan func(context.Context)
	stop context.CancelFunc
	// prompt belongs to that goroutine.
	prompt *command.Prompt[*visitor]
}

// host is the door's Host.
func (vs *visitors) host(conn door.Visitor, server string) door.Stay {
	loggedIn := time.Now()
	ctx, stop := context.WithCancel(context.Background())
	v := &visitor{Visitor: conn, env: vs.env, work: make(chan func(context.Context), door.MaxWaiting), stop: stop}
	locales, _, _ := locale.Recall(ctx, vs.store.Profiles, conn.Profile().ID) // Without it, their client decides.
	conn.ChooseLocale(locales.Chosen)
	v.prompt = vs.commands.Prompt(v)
	v.guest = vs.console.Enter(ctx, v, console.Host{Expel: conn.Kick, Show: func(*stats.Profile, bool) {}, TellOthers: func(text.Text) {}})
	var err error
	v.visit, err = vs.node.Arrive(ctx, cluster.Guest{
		ID: conn.Profile().ID, Name: conn.Profile().Name, Protocol: conn.Version().Protocol, Visiting: server, LoggedIn: loggedIn,
		Connect:   func(to string) { v.do(func(context.Context) { conn.Connect(to) }) },
		Displaced: func() { conn.Kick(messages.In(vs.env.Config()).LoggedInElsewhere.With()) },
		Deliver: func(n cluster.Note) {
			v.do(func(context.Context) {
				vs.social.Deliver(vs.env.Config(), v, n)
				places.Deliver(vs.env, v, n)
			})
		},
	})
	if err != nil { // Another spelling of the name has come online.
		conn.Kick(messages.In(vs.env.Config()).LoggedInElsewhere.With())
		stop()
	}
	vs.stays.Go(func() {
		defer v.guest.Leave()
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case work := <-v.work:
				work(ctx)
			}
		}
	})
	return v
}

// do drops the work if the player is far behind.
func (v *visitor) do(work func(context.Context)) {
	select {
	case v.work <- work:
	default:
	}
}

// Post passes on chat alone. All else that the player sees is the server's.
func (v *visitor) Post(p mc.Packet) {
	if line, ok := p.(*mc.Chat); ok {
		v.do(func(context.Context) { v.Visitor.Post(line) })
	}
}

func (v *visitor) Command(line string) (taken bool) {
	word, _, _ := strings.Cut(line, " ")
	taken = slices.ContainsFunc(settings.In(v.env.Config()).VisitorCommands, func(name string) bool {
		return strings.EqualFold(strings.TrimPrefix(name, "/"), word)
	})
	if taken {
		v.do(func(ctx context.Context) { v.prompt.Handle(ctx, mc.Command{Line: line}) })
	}
	return taken
}

func (v *visitor) Leave() {
	v.stop()
	if v.visit != nil {
		v.visit.Leave()
	}
}

func (v *visitor) Visit() *cluster.Visit    { return v.visit }
func (v *visitor) Unreachable() []uuid.UUID { return nil }

func (v *visitor) Vet(cfg *config.Config, typed string) (message string, refusal text.Text) {
	if muted := v.guest.Muted(); len(muted) > 0 {
		return "", muted
	}
	return v.speaker.Check(cfg, time.Now(), typed)
}
