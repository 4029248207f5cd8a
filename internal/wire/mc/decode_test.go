package mc

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

func decode(v *Version, name string, body []byte) (Action, error) {
	id := ifPresent(v.ids().table.Packets("play", "serverbound"), name)
	return DecodeAction(v, Frame{ID: id, payload: append(appendVarInt(nil, id), body...)})
}

func body(write func(*Writer)) []byte {
	var w Writer
	write(&w)
	return w.Data()
}

func TestActionsOutOfRangeAreRefused(t *testing.T) {
	move := func(x float64) []byte { return body(func(w *Writer) { w.vec(geom.V(x, 0, 0)); w.Byte(0) }) }
	line := func(s string) []byte { return body(func(w *Writer) { w.String(s) }) }
	for _, c := range []struct {
		packet string
		body   []byte
		want   string
	}{
		{"move_player_pos", move(math.NaN()), "NaN is not a finite number"},
		{"move_player_pos", move(math.Inf(-1)), "-Inf is not a finite number"},
		{"move_player_pos", move(4e7), "out of range"},
		{"move_player_pos", move(0)[:20], "needs 8 bytes"},
		{"move_player_pos", append(move(0), 0), "1 bytes left over"},
		{"move_player_rot", unhex(t, "7fc00000 00000000 00"), "not a finite number"},
		{"set_carried_item", []byte{0, 9}, "the hotbar slot is 9"},
		{"swing", []byte{2}, "the hand is 2"},
		{"container_click", unhex(t, "00 00 005a 00 00"), "the slot is 90"},
		{"container_click", unhex(t, "00 00 0001 00 07"), "the kind of click is 7"},
		{"use_item_on", unhex(t, "00 0000000000000000 06"), "the face is 6"},
		{"accept_teleportation", unhex(t, "ffffffffff01"), "longer than 5 bytes"},
		{"chat", line(strings.Repeat("a", 257)), "longer than 256"},
		{"chat", line("§khidden"), "cannot be typed"},
		{"chat_command", line("two\nlines"), "cannot be typed"},
		{"chat_command", line("\xff"), "not UTF-8"},
		{"chat_command", line(strings.Repeat("a", 1025)), "longer than 1024"},
		{"command_suggestion", append([]byte{1}, line(strings.Repeat("a", 1025))...), "longer than 1024"},
		{"client_information", line(strings.Repeat("a", 17)), "longer than 16"},
		{"no such packet", nil, "has no play packet"},
	} {
		action, err := decode(VersionFor(v26_1), c.packet, c.body)
		require.ErrorIs(t, err, ErrMalformed)
		require.ErrorContains(t, err, c.want)
		require.Nil(t, action)
	}
}

func TestAClientsNBTIsNeverParsed(t *testing.T) {
	// A list in a list, 20,000 deep, of which the last claims 2^31 members.
	deep := append(bytes.Repeat(unhex(t, "09 00000001"), 20_000), unhex(t, "0a 7fffffff")...)
	for _, v := range versions {
		// One changed slot, with a stack that has custom data.
		action, err := decode(v, "container_click", append(unhex(t, "00 00 0009 00 00 01 0009 01 01 01 00 00 09"), deep...))
		require.NoError(t, err)
		require.Equal(t, Click{Slot: 9}, action)
		for _, packet := range []string{"set_creative_mode_slot", "custom_click_action"} {
			if _, exists := v.ids().table.Packets("play", "serverbound")[packet]; exists {
				action, err = decode(v, packet, deep)
				require.NoError(t, err)
				require.Nil(t, action)
			}
		}
	}
}

func TestActionsThat26_3Changed(t *testing.T) {
	const dig = " 0000000000000000 01 06"
	for _, c := range []struct {
		packet, body string
		want         Action
	}{
		{"punch", "", SwingArm{}},
		{"accept_teleportation", "04" + strings.Repeat("00", 3*8+2*4), ConfirmTeleport{4}},
		{"player_action", "00" + dig, Dig{Stage: DigStart, Face: geom.Up, Sequence: 6}},
		{"player_action", "01" + dig, nil},
		{"player_action", "03" + dig, Dig{Stage: DigFinish, Face: geom.Up, Sequence: 6}},
		{"player_action", "06" + dig, ReleaseItem{}},
		{"player_action", "07" + dig, SwapHands{}},
		{"player_action", "08" + dig, nil},
	} {
		action, err := decode(VersionFor(v26_3), c.packet, unhex(t, c.body))
		require.NoError(t, err)
		require.Equal(t, c.want, action)
	}
}

func FuzzAction(f *testing.F) {
	for i, v := range versions {
		for id, decoder := range v.ids().actions {
			if decoder != nil && (i == 0 || i == len(versions)-1) {
				f.Add(uint8(i), int32(id), make([]byte, 33))
			}
		}
	}
	f.Fuzz(func(t *testing.T, version uint8, id int32, body []byte) {
		action, err := DecodeAction(versions[int(version)%len(versions)], Frame{ID: id, payload: append([]byte{0}, body...)})
		if err != nil {
			require.ErrorIs(t, err, ErrMalformed)
		}
		_, err = json.Marshal(action)
		require.NoError(t, err, "JSON takes every finite number")
	})
}
