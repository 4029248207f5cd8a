package game_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/play/inspect"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// sandbox allows everything, and has some of everything within reach.
var sandbox = game.New(game.Spec[none, none]{
	Name: "sandbox", Limits: game.Limits{MaxPlayers: 4},
	Arena: func(none) []*world.Map {
		b := world.NewBuilder("sandbox", world.Day)
		b.Fill(geom.P(-6, 63, -6), geom.P(6, 63, 6), block.Dirt)
		for i, state := range []block.State{block.Chest, block.OakDoor, block.RedBed, block.RespawnAnchor, block.Water, block.Lava, block.Torch} {
			b.Set(geom.P(i-3, 64, 2), state)
		}
		b.Mark("spawn", geom.Location{Vec: geom.P(0, 64, 0).Bottom()})
		return []*world.Map{b.Build()}
	},
	Play: func(m *game.Match, _, _ none) {
		m.Allow(^game.Rule(0))
		m.World().SpawnMob(game.Breed{Kind: entity.Zombie, Health: 9, Damage: 4, Speed: 0.1, Sight: 9}, geom.Location{Vec: geom.V(4, 64, -4)})
		for _, p := range m.Alive() {
			for _, t := range []item.Type{item.Mace, item.Bow, item.EnderPearl, item.WindCharge, item.SplashPotion, item.RedBed, item.FlintAndSteel, item.Glowstone, item.GoldenApple, item.Arrow} {
				p.Give(t.Stack(t.MaxStack()))
			}
			p.Equip(item.Shield.Stack(1))
		}
		m.OnDeath(func(d game.Death) {
			m.RespawnIn(d.Victim, time.Second, func() { d.Victim.RespawnAtHome(m.World(), m.World().Marker("spawn")) })
		})
		m.EndWhen(game.LastStanding)
	},
})

// encodingClient encodes all that it is sent, which panics on a packet that is wrongly put together.
type encodingClient struct{}

func (encodingClient) Send(out *mc.Outgoing) { out.Frames(mc.Format{Version: mc.Versions()[0]}) }

// tape reads inputs from bytes. Most of its values are near those of real play, and the rest are extreme.
type tape []byte

func (t *tape) byte() (b byte) {
	if len(*t) > 0 {
		b, *t = (*t)[0], (*t)[1:]
	}
	return b
}

func (t *tape) bool() bool { return t.byte()&1 != 0 }

func (t *tape) int(from, n int) int {
	extremes := [...]int{math.MinInt, math.MaxInt, math.MinInt32, math.MaxInt32, mc.SlotOutside, -1, 40, 255}
	b := int(t.byte())
	if b < len(extremes) {
		return extremes[b]
	}
	return from + b%n
}

func (t *tape) float(around, spread float64) float64 {
	extremes := [...]float64{math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -3e7, 1e6}
	b := int(t.byte())
	if b < len(extremes) {
		return extremes[b]
	}
	return around + spread*float64(b-128)/128
}

func (t *tape) pos() geom.Pos { return geom.P(t.int(-3, 7), t.int(63, 3), t.int(-1, 4)) }

func (t *tape) input(id uuid.UUID, at geom.Vec) any {
	switch t.byte() % 32 {
	case 0, 1:
		return match.Join{Profile: mc.Profile{Name: fmt.Sprint("p", id[0])}, Spectator: t.bool(), Client: encodingClient{}}
	case 2:
		return [...]any{match.Drop{}, match.Drop{}, match.Forfeit{}, match.Resume{}, match.Begin{}, match.Reserve{Name: "late", Bot: t.bool()}}[t.byte()%6]
	case 3, 4:
		return mc.ConfirmTeleport{ID: int32(t.int(1, 6))}
	case 5, 6, 7:
		to := geom.V(t.float(at.X, 0.3), t.float(at.Y, float64(t.byte()%2)), t.float(at.Z, 0.3))
		return mc.Move{Pos: to, Yaw: t.float(0, 180), Pitch: t.float(0, 90), Moved: t.bool(), Turned: t.bool()}
	case 8, 9:
		return mc.Attack{Entity: int32(t.int(0, 8))}
	case 10:
		return mc.Interact{Entity: int32(t.int(0, 8))}
	case 11, 12, 13:
		return mc.UseItem{OffHand: t.bool(), Yaw: t.float(0, 180), Pitch: t.float(0, 90)}
	case 14, 15, 16:
		return mc.UseBlock{Pos: t.pos(), Face: geom.Face(t.int(0, 6)), Cursor: geom.V(0, t.float(0, 1), 0), OffHand: t.bool()}
	case 17, 18:
		return mc.Dig{Stage: mc.DigStage(t.int(0, 3)), Pos: t.pos(), Face: geom.Face(t.byte())}
	case 19, 20, 21:
		return mc.SelectSlot{Slot: t.int(0, 9)}
	case 22, 23, 24, 25:
		return mc.Click{Window: int32(t.int(0, 2)), Slot: t.int(0, 64), Button: t.int(0, 3), Mode: mc.ClickMode(t.int(0, 7))}
	case 26:
		return mc.Keys{Sneak: t.bool()}
	case 27:
		return mc.Settings{ViewDistance: t.int(0, 4), SkinParts: t.byte()}
	}
	return [...]any{
		mc.LeaveWindow{Window: int32(t.int(0, 2))}, mc.DropItem{All: t.bool()}, mc.Sprint{On: t.bool()}, mc.ReleaseItem{}, mc.ReleaseItem{},
		mc.SwapHands{}, mc.SwingArm{}, mc.Loaded{}, mc.Command{}, mc.Say{}, mc.Complete{}, nil,
	}[t.byte()%12]
}

// FuzzMatchInputs checks that no inputs make a match panic, or put anyone at a place that is no place.
func FuzzMatchInputs(f *testing.F) {
	rules, err := match.Of(sandbox).Load(nil)
	require.NoError(f, err)
	for seed := range byte(12) {
		data := make([]byte, 3000)
		_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		setup, inputs := match.Setup{Seed: 1}, []match.Input(nil)
		for i := range byte(3) {
			seat := match.Seat{ID: uuid.UUID{i}, Name: fmt.Sprint("p", i)}
			setup.Seats = append(setup.Seats, seat)
			inputs = append(inputs, match.Input{Player: seat.ID, Action: match.Join{Profile: mc.Profile{Name: seat.Name}, Client: encodingClient{}}})
		}
		runner := rules.Start(setup)
		sim := runner.(inspect.Inside).Sim()
		runner.Step(inputs)

		inputs = nil
		if len(data)%4 == 0 { // the rest begin in the countdown
			inputs = []match.Input{{Action: match.Begin{}}}
		}
		for in := tape(data); len(in) > 0 && !runner.Done(); {
			id, at := uuid.UUID{in.byte() % 4}, geom.Vec{}
			for _, p := range sim.Players() {
				if !p.Pos().Finite() || !(p.Health() >= 0) {
					t.Fatalf("%s is at %v with health %v", p, p.Pos(), p.Health())
				}
				if p.ID() == id {
					at = p.Pos()
				}
			}
			inputs = append(inputs, match.Input{Player: id, Action: in.input(id, at)})
			for range in.byte() % 3 {
				runner.Step(inputs)
				inputs = nil
			}
		}
	})
}
