package engine

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// unhashed lists the fields that the hash may leave out, by the reason why.
var unhashed = strings.Fields(strings.Join([]string{
	// Only shown.
	`Sim.View World.View Player.View actor.shown Profile.Properties Prop.label Breed.Name Breed.Held Stack.Name Stack.Lore`,
	// Scratch space, and what is not the engine's.
	`Sim.hashBuf Body.compass World.turn World.scratch World.detonations updates.work planner.finder planner.found planner.made planner.given Window.Recipes Window.MayDrop World.Handle Chest.Handle actor.Handle`,
	// Of watchers, and of admins who edit a map.
	`Sim.lastWatcher Player.watcher Player.roams Player.mayFly`,
	// Fixed by the match's setup, or worked out from what is hashed.
	`updates.later updates.ready updates.dueAt Chest.personal Chest.twin Chest.both
	World.terrain World.blocks World.space World.placers Profile.ID Breed.Kind Breed.Health Sim.actors Sim.Rand
	projectile.missile flight.kind flight.speed flight.raise flight.thrust flight.slowsAfterMoving flight.sparesOwner`,
	// Links between the parts of one thing, and from a thing to what holds it.
	`World.sim Chest.world actor.sim actor.world actor.living living.asPlayer living.asMob Window.Inventory`,
	// Has a test of its own.
	`Player.guard`,
}, " "))

// crowdedSim has something in every list of the state.
func crowdedSim(t *testing.T) *Sim {
	r, ana, ben := duel(t, anything, item.FlintAndSteel.Stack(1))
	r.Recipes = []inventory.Recipe{{Shape: [][]item.Stack{{ironSword}}, Ingredients: []item.Stack{ironSword}, Result: bow}}
	ana.clickTop(cell(2, -1, 0))
	ana.Hold(ironSword.Enchanted(enchant.Sharpness, 1))
	ana.hit(ben)
	ben.AddEffect(effect.Speed, 1, time.Minute)
	ben.affect(effect.Effect{Type: effect.Speed, Level: 2, Duration: time.Second}, 1, ana.Player)
	ben.Ignite(time.Second, ana.Player)
	ana.Hold(item.EnderPearl.Stack(2))
	ana.use()
	ana.home = home{r.w, cell(1, 0, 1)}
	r.w.SetBlock(cell(-1, 0, 0), block.Chest)
	r.w.Chest(cell(-1, 0, 0)).Put(bow)
	ana.clickTop(cell(-1, 0, 0))
	ana.inv.Cursor = item.Arrow.Stack(9)
	ana.do(mc.Click{Window: ana.window.id, Slot: mc.SlotOutside, Mode: mc.ClickDrag}, mc.Click{Window: ana.window.id, Slot: 40, Button: 1, Mode: mc.ClickDrag})
	r.w.DropItem(spot(9, 0, 9).Vec, bow)
	r.w.Firework(spot(9, 0, 9).Vec, "star")
	r.w.LightTNT(spot(9, 0, 9).Vec, time.Second, ana.Player)
	ben.EnderChest().Put(bow)
	r.w.SetBlockBy(cell(7, 5, 7), block.Sand, ana.Player)
	loose{}.update(r.w, cell(7, 5, 7), block.Sand)
	r.w.SetBorder(geom.Vec{}, 100)
	mob := r.w.SpawnMob(Breed{Kind: entity.Zombie, Health: 5}, spot(20, 0, 20))
	mob.prey, mob.breed.Owner = ana.Player, ben.Player
	fishingRod{}.use(ana.Player, hand{})
	ana.bobber.hook(&ben.living)
	r.w.notePlaced(cell(3, 0, 3))
	mob.toward(ana.Pos(), 1)
	r.planner.waiting = append(r.planner.waiting, &mob.living)
	return r.Sim
}

// prober changes each value that can be reached from a Sim, and notes whether the hash follows.
type prober struct {
	sim      *Sim
	visited  map[unsafe.Pointer]bool
	followed map[string]bool // by field; a field of which no value was reached is false
}

func (p *prober) try(field string, v, changed reflect.Value) {
	before, was := p.sim.Hash(), reflect.New(v.Type()).Elem()
	was.Set(v)
	v.Set(changed.Convert(v.Type()))
	p.followed[field] = p.followed[field] || p.sim.Hash() != before
	v.Set(was)
}

func (p *prober) probe(field string, v reflect.Value) {
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem() // so that private fields can be set
	switch kind := v.Kind(); {
	case kind == reflect.Func || v.Type() == reflect.TypeFor[Hooks]():
		return // code, not state
	case kind == reflect.Struct:
		for i := range v.NumField() {
			name := v.Type().Name() + "." + v.Type().Field(i).Name
			if slices.Contains(unhashed, name) {
				continue
			}
			if strings.HasSuffix(v.Type().PkgPath(), "/geom") { // Each point must count, not just some point.
				name = field + "/" + name
			}
			p.probe(name, v.Field(i))
		}
		return
	case kind == reflect.Array || kind == reflect.Slice:
		for i := range v.Len() {
			p.probe(field, v.Index(i))
		}
		if v.Len() > 0 && v.Type().Elem().Kind() != reflect.Int { // whose elements answer under their own names
			p.followed[field] = true
		}
	case kind == reflect.Interface && !v.IsNil():
		p.follow(v.Elem())
		return
	case kind == reflect.Pointer && !v.IsNil():
		p.follow(v)
		if owners := []string{"Sim.", "World.", "planner."}; slices.ContainsFunc(owners, func(s string) bool { return strings.HasPrefix(field, s) }) {
			p.followed[field] = true // It owns the thing, and does not just point at it.
		} else {
			p.try(field, v, reflect.Zero(v.Type()))
		}
	case kind == reflect.Bool:
		p.try(field, v, reflect.ValueOf(!v.Bool()))
	case v.Type() == reflect.TypeFor[string]() && field == "Set.pairs":
		p.try(field, v, reflect.ValueOf(string([]byte{byte(enchant.Power), 9})))
	case kind == reflect.String:
		p.try(field, v, reflect.ValueOf(v.String()+"x"))
	case v.CanInt():
		p.try(field, v, reflect.ValueOf(v.Int()+1))
	case v.CanUint():
		p.try(field, v, reflect.ValueOf(v.Uint()+1))
	case v.CanFloat():
		p.try(field, v, reflect.ValueOf(12345.5))
	}
	if _, tried := p.followed[field]; !tried {
		p.followed[field] = false
	}
}

func (p *prober) follow(pointer reflect.Value) {
	// A player and their actor have one address, so the whole is visited through actor.whole.
	if kind := pointer.Type(); kind == reflect.TypeFor[*actor]() || kind == reflect.TypeFor[*living]() {
		pointer = reflect.ValueOf((*actor)(pointer.UnsafePointer()).whole)
	}
	if !p.visited[pointer.UnsafePointer()] {
		p.visited[pointer.UnsafePointer()] = true
		p.probe("", pointer.Elem())
	}
}

func TestTheHashFollowsEveryFieldOfTheState(t *testing.T) {
	p := prober{crowdedSim(t), map[unsafe.Pointer]bool{}, map[string]bool{}}
	p.follow(reflect.ValueOf(p.sim))
	var missed []string
	for field, followed := range p.followed {
		if !followed {
			missed = append(missed, field)
		}
	}
	require.Empty(t, missed, "add these to the hash, to crowdedSim if it has none, or else to unhashed")
	for _, field := range []string{"Player.team", "Set.pairs", "activeEffect.Type", "projectile.age", "Mob.sawAt", "Prop.fuse"} {
		require.True(t, p.followed[field], field)
	}
}

func TestTheHashKnowsWhoPlacedABlock(t *testing.T) {
	r, ana, ben := duel(t, 0, item.Stack{})
	placedBy := func(p *Player) any {
		r.w.SetBlock(cell(5, 0, 5), block.Air)
		r.w.setBlock(cell(5, 0, 5), block.Dirt, p)
		r.w.recent = nil
		return r.Hash()
	}
	require.NotEqual(t, placedBy(ana.Player), placedBy(ben.Player))
	require.Equal(t, placedBy(ana.Player), placedBy(ana.Player))
}
