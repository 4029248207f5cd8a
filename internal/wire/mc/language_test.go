package mc

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// tallied counts how often a packet is encoded.
type tallied struct {
	Packet
	times int
}

func (p *tallied) encode(e *encoder) { p.times++; p.Packet.encode(e) }

func TestAPacketIsEncodedOnceForEachProtocolAndForEachLanguageOnlyIfItHasLines(t *testing.T) {
	mace := text.Template("Mace").Keyed("mace")
	languages := []*text.Language{nil, {"mace": "Maza"}, {"mace": "Keule"}}
	for want, packets := range map[int][]Packet{
		2: {&Chat{Text: text.Plain("Mace")}, &HeldSlot{}},
		6: {
			&Chat{Text: mace.With()}, &SidebarLine{Text: mace.With()}, &EntityData{1, []Meta{{MetaName, mace.With()}}},
			&WindowSlot{Stack: item.Mace.Stack(1).Named(string(mace))}, &WindowSlot{Stack: item.Stack{Type: item.Mace, Count: 1, Lore: string(mace)}},
		},
	} {
		for _, packet := range packets {
			for _, wrap := range []func(Packet) Packet{func(p Packet) Packet { return p }, Shared} {
				p := &tallied{Packet: packet}
				var out Outgoing
				out.Reset(wrap(p))
				for viewer := range 60 {
					frames := out.Frames(Format{Version: Versions()[viewer%2], Language: languages[viewer%3]})
					if want == 6 {
						require.Contains(t, string(frames), []string{"Mace", "Maza", "Keule"}[viewer%3])
						require.NotContains(t, string(frames), "\ufdd0")
					}
				}
				require.Equal(t, want, p.times, "%T", packet)
			}
		}
	}
}
