package lobby

import (
	"cmp"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/places"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// clickGap is the ticks for which a click is taken to be the last one again:
// a client reports one right click up to four times, and repeats a held button.
const clickGap = 10

type hubMessages struct {
	Compass      text.Template `doc:"The name of the item that opens the menu."`
	MenuTitle    text.Template
	MenuName     text.Template `doc:"A game or a mode in the menu." vars:"name,queued,playing"`
	MenuLore     text.Template `vars:"game,name"`
	ModesTitle   text.Template `doc:"Heads the menu of a game's modes."`
	Figure       text.Template `doc:"Floats above a game's figure." vars:"name"`
	SidebarTitle text.Template `doc:"Empty hides the sidebar."`
	Sidebar      text.Template `doc:"Up to 15 lines." vars:"deaths,experience"`
}

var hubMessagesKey = config.Define("messages.hub", hubMessages{
	Compass:      "&aGames &7(right click)",
	MenuTitle:    "Choose a game",
	ModesTitle:   "{game}: choose a mode",
	MenuName:     "&e&l{game}",
	MenuLore:     "&f{playing} &7playing, &f{queued} &7waiting\n&aClick to play",
	Figure:       "&e&l{game}\n&f{playing} &7playing, &f{queued} &7waiting\n&aClick to play",
	SidebarTitle: "&6&lRoundhouse",
	Sidebar: "&f{player}\n&7Rank: &b{rank}\n&7Level: &e{level} &7({progress}%)\n \n" +
		"&7Rounds: &f{rounds}\n&7Wins: &f{wins}\n&7Kills: &f{kills}\n&7K/D: &f{kd}",
})

// fixtures are what stands in the hub. Only the hub's goroutine uses them.
type fixtures struct {
	revision int // of the catalog, when they were put up
	games    catalog.Games
	figures  []*engine.Prop // in the order of the games
	signs    []*engine.Prop // above the figures
	boards   []*engine.Prop
	places   placeFigures
	// What they show was made from these.
	overview *overview
	cfg      *config.Config
}

// placeFixtures puts a figure for each game, and the leaderboards, on the map's
// markers. A game for which no marker is left is still in the menu.
func (h *hubWorld) placeFixtures() {
	revision := h.lobby.catalog.Revision()
	games := h.lobby.games().Offered()
	h.fixtures = fixtures{revision: revision, games: games}
	for i, at := range h.world.Markers("figure") {
		if i == len(games) {
			break
		}
		game := games[i]
		figure := h.world.AddFigure(entity.Villager, at, icon(game.Icon))
		h.fixtures.figures = append(h.fixtures.figures, figure)
		figure.OnClick(func(body *engine.Player) {
			if p := h.bodies[body.ID()]; h.freshClick(p) {
				h.pickGame(p, game.Name)
			}
		})
		h.fixtures.signs = append(h.fixtures.signs, h.world.AddLabel(at.Add(geom.V(0, 2.2, 0)), nil))
	}
	for i, at := range h.world.Markers("board") {
		if i < len(games) {
			h.fixtures.boards = append(h.fixtures.boards, h.world.AddLabel(at.Add(geom.V(0, 1.5, 0)), nil))
		}
	}
	h.lobby.boards.Store(int32(len(h.fixtures.boards)))
	h.showFixtures()
}

func (h *hubWorld) useCompass(use *engine.Use) {
	if p := h.bodies[use.Player.ID()]; use.Item.Type == item.Compass && h.freshClick(p) {
		h.openMenu(p)
	}
}

// icon is a block of grass for a game that names no item, or one that this build lacks.
func icon(name string) item.Stack {
	named, _ := item.Parse(name)
	return cmp.Or(named, item.GrassBlock).Stack(1)
}

// followGames puts the fixtures up again if the games that they stand for have changed.
func (h *hubWorld) followGames() {
	f, revision := &h.fixtures, h.lobby.catalog.Revision()
	if f.revision == revision {
		return
	}
	f.revision = revision
	games := h.lobby.games().Offered()
	if slices.EqualFunc(f.games, games, func(a, b catalog.Game) bool { return a.Name == b.Name && a.Title == b.Title && a.Icon == b.Icon }) {
		f.games, f.overview = games, nil // Their modes may differ.
		return
	}
	for _, prop := range slices.Concat(f.figures, f.signs, f.boards) {
		prop.Remove()
	}
	f.places.remove()
	h.placeFixtures()
}

func (h *hubWorld) freshClick(p *player) bool {
	if p == nil || h.sim.Now() < p.nextClick {
		return false
	}
	p.nextClick = h.sim.Now() + clickGap
	return true
}

// choose has the player queued for a game, off the tick.
func (p *player) choose(game string) { p.run("play " + game) }

// run has a command run for the player, off the tick.
func (p *player) run(line string) {
	select {
	case p.choices <- line:
	default: // An earlier choice is still waiting for Redis.
	}
}

func (h *hubWorld) openMenu(p *player) {
	say, games, t := hubMessagesKey.In(h.lobby.env.Config()), h.lobby.games().Offered(), h.lobby.overview.Load()
	items := make([]item.Stack, len(games))
	for i, g := range games {
		items[i] = say.entry(g.Icon, t.values(g.Title, g.Name, g.Offered()...))
	}
	servers := places.Open(h.lobby.env, p, h.lobby.places())
	p.body.OpenMenu(say.MenuTitle.With(), append(items, h.lobby.placeEntries(p, servers)...), func(i int) {
		if i < len(games) {
			h.pickGame(p, games[i].Name)
		} else {
			p.run("server " + servers[i-len(games)].Name)
		}
	})
}

// pickGame queues a player for a game, or has them choose if it has several modes.
func (h *hubWorld) pickGame(p *player, name string) {
	game, _ := h.lobby.games().Named(name)
	queues := game.Offered()
	if len(queues) < 2 {
		p.choose(name)
		return
	}
	say, t := hubMessagesKey.In(h.lobby.env.Config()), h.lobby.overview.Load()
	items := make([]item.Stack, len(queues))
	for i, q := range queues {
		items[i] = say.entry(q.Icon, t.values(q.Mode.Title, q.Typed(), q))
	}
	p.body.OpenMenu(say.ModesTitle.With("game", game.Title), items, func(i int) { p.choose(queues[i].Typed()) })
}

func (say hubMessages) entry(iconName string, values []any) item.Stack {
	entry := icon(iconName).Named(say.MenuName.With(values...).Coded())
	entry.Lore = say.MenuLore.With(values...).Coded()
	return entry
}

// showFixtures brings the figures' signs and the boards up to date. The boards
// go through the periods, through each game's modes, and through the games if those outnumber them.
func (h *hubWorld) showFixtures() {
	h.showPlaces()
	f, games, cfg, t := &h.fixtures, h.fixtures.games, h.lobby.env.Config(), h.lobby.overview.Load()
	if f.overview == t && f.cfg == cfg {
		return
	}
	f.overview, f.cfg = t, cfg
	for i, sign := range f.signs {
		sign.SetLabel(hubMessagesKey.In(cfg).Figure.With(t.values(games[i].Title, games[i].Name, games[i].Offered()...)...))
	}
	for i, board := range f.boards {
		game := games[(t.turn*len(f.boards)+i)%len(games)]
		top := t.leaders[game.Name]
		var label text.Text
		for n, line := range console.Board(cfg, game, cmp.Or(top.title, game.Title), cmp.Or(top.stat, stats.Wins), t.period, top.entries) {
			if n > 0 {
				label = text.Join(label, text.Plain("\n"))
			}
			label = text.Join(label, line)
		}
		board.SetLabel(label)
	}
}

// equip gives a player who has just arrived the compass.
func (h *hubWorld) equip(p *player) {
	compass := item.Compass.Stack(1).Named(hubMessagesKey.In(h.lobby.env.Config()).Compass.With().Coded())
	compass.Bound = true
	p.body.SetHotbar(0, compass)
}

// showRecord fills a player's experience bar and sidebar, when their profile or the config has changed.
func (h *hubWorld) showRecord(p *player) {
	h.showPerks(p)
	record, cfg := p.guest.Record(), h.lobby.env.Config()
	if p.body == nil || record == p.shownRecord && cfg == p.shownConfig {
		return
	}
	p.shownRecord, p.shownConfig = record, cfg
	say, level, total := hubMessagesKey.In(cfg), record.Level(), record.Total
	p.body.View.SetLevel(level, record.Progress())
	p.body.View.SetSidebar(say.SidebarTitle.With(), say.Sidebar.With(
		"player", p.Profile().Name, "rank", chat.RankText(cfg, level), "level", level,
		"progress", int(record.Progress()*100), "experience", record.Experience,
		"rounds", total.Rounds, "wins", total.Wins, "kills", total.Kills, "deaths", total.Deaths, "kd", total.KD(),
	).Lines()...)
	if p.rose.Swap(false) {
		p.body.View.Sound(sound.EntityPlayerLevelup, 1, 1)
	}
}
