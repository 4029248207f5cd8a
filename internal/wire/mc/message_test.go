package mc

import (
	"crypto/hmac"
	"crypto/sha256"
	"net/netip"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func messages() []Message {
	return []Message{
		&Handshake{775, "example.net", 65000, IntentLogin}, &StatusRequest{}, &StatusResponse{[]byte("{}")}, &StatusPing{-5},
		&LoginStart{"ana", anaID}, &EncryptionRequest{"", []byte{1}, []byte{2}, true}, &EncryptionResponse{[]byte{1}, []byte{2}},
		&SetCompression{256}, &LoginQuery{1, "a:b", []byte{3}}, &LoginAnswer{1, true, []byte{4}}, &LoginSuccess{Profile: ana},
		&LoginAck{}, &LoginDisconnect{[]byte(`"no"`)}, &KeepAlive{Number: 9}, &Plugin{Channel: "a:b", Data: []byte{5}}, &Leave{}, &Bundle{},
	}
}

func blank(m Message) Decoder { return reflect.New(reflect.TypeOf(m).Elem()).Interface().(Decoder) }

func TestMessagesDecodeToWhatWasEncoded(t *testing.T) {
	for _, v := range versions {
		for _, m := range messages() {
			f, got := split(t, AppendMessage(nil, Format{Version: v, Compressed: true}, m), true)[0], blank(m)
			require.Equal(t, m.ID(v), f.ID)
			require.NoError(t, f.Decode(v, got))
			require.EqualValues(t, m, got)
		}
	}
}

func TestLoginIDsAreThoseOfEveryRelease(t *testing.T) {
	for _, v := range versions {
		require.Equal(t, v.ids().table.Releases, v.Releases)
		for direction, names := range map[string]map[string]Message{
			"clientbound": {
				"login_disconnect": &LoginDisconnect{}, "hello": &EncryptionRequest{}, "login_finished": &LoginSuccess{},
				"login_compression": &SetCompression{}, "custom_query": &LoginQuery{},
			},
			"serverbound": {"hello": &LoginStart{}, "key": &EncryptionResponse{}, "custom_query_answer": &LoginAnswer{}, "login_acknowledged": &LoginAck{}},
		} {
			for name, m := range names {
				require.Equal(t, ifPresent(v.ids().table.Packets("login", direction), name), m.ID(v), "%s %s", v, name)
			}
		}
	}
}

func FuzzMessage(f *testing.F) {
	v := VersionFor(v26_2)
	for _, m := range messages() {
		var w Writer
		m.encode(&w, v)
		f.Add(w.Data())
	}
	f.Add(Bungee{Verb: BungeeKick, Target: "ana", Reason: "😀"}.Data())
	f.Fuzz(func(t *testing.T, body []byte) {
		decoders := []Decoder{&KnownPacks{}, &Settings{}}
		for _, m := range messages() {
			decoders = append(decoders, blank(m))
		}
		for _, m := range decoders {
			if err := (Frame{payload: append([]byte{0}, body...)}).Decode(v, m); err != nil {
				require.ErrorIs(t, err, ErrMalformed)
			}
		}
		if _, err := ParseBungee(body); err != nil {
			require.ErrorIs(t, err, ErrMalformed)
		}
	})
}

func TestForwardingHasVelocitysLayout(t *testing.T) {
	body := unhex(t, "04 07 312e322e332e34 aaaaaaaa111142228333bbbbbbbbbbbb 03 616e61 01 0161 0162 01 0163")
	mac := hmac.New(sha256.New, []byte("secret"))
	mac.Write(body)
	got, err := VerifyForwarded("secret", append(mac.Sum(nil), body...))
	require.NoError(t, err)
	require.Equal(t, Forwarded{netip.MustParseAddr("1.2.3.4"), Profile{anaID, "ana", []Property{{"a", "b", "c"}}}, false}, got)
}

func TestForwardingIsRefusedIfAnyByteOrTheSecretDiffers(t *testing.T) {
	want := Forwarded{netip.MustParseAddr("2001:db8::1"), ana, true}
	data := want.Sign("secret")
	got, err := VerifyForwarded("secret", data)
	require.NoError(t, err)
	require.Equal(t, want, got)

	_, err = VerifyForwarded("other", data)
	require.ErrorIs(t, err, ErrForged)
	for i := range data {
		_, err = VerifyForwarded("secret", data[:i])
		require.ErrorIs(t, err, ErrForged)
		data[i]++
		_, err = VerifyForwarded("secret", data)
		require.ErrorIs(t, err, ErrForged)
		data[i]--
	}
}

func FuzzForwarding(f *testing.F) {
	f.Add(Forwarded{netip.MustParseAddr("1.2.3.4"), ana, true}.Sign("secret")[sha256.Size:])
	f.Fuzz(func(t *testing.T, body []byte) {
		got, err := VerifyForwarded("secret", append(signature("secret", body), body...))
		if err != nil {
			require.ErrorIs(t, err, ErrMalformed)
			return
		}
		again, err := VerifyForwarded("secret", got.Sign("secret"))
		require.NoError(t, err)
		require.Equal(t, got.Profile, again.Profile)
	})
}

func TestBungeeInstructionsAreJavaStrings(t *testing.T) {
	require.Equal(t, "\x00\x07Connect\x00\x02s1", string(Bungee{Verb: BungeeConnect, Target: "s1"}.Data()))
	kick := Bungee{Verb: BungeeKick, Target: "ana", Reason: "§cbye 😀\x00"}
	got, err := ParseBungee(kick.Data())
	require.NoError(t, err)
	require.Equal(t, kick, got)
}

func TestTextIsModifiedUTF8(t *testing.T) {
	require.Equal(t, unhex(t, "0a 08 0004 74657874 000d c080 c3a9 e282ac eda0bd edb880 00"), TextNBT(versions[0], text.Plain("\x00é€😀")))
}

func TestAnOverlongStringIsCutBetweenCharacters(t *testing.T) {
	var w Writer
	w.JavaString(strings.Repeat("😀", 20_000))
	r := NewReader(w.Data())
	require.Equal(t, strings.Repeat("😀", 65535/6), r.JavaString())
	require.NoError(t, r.Done())
}

func TestAClickThatAClientWouldRejectIsLeftOut(t *testing.T) {
	v := VersionFor(v26_1)
	require.Equal(t, TextNBT(v, hi), TextNBT(v, hi.Clickable("/say \n")))
}

func TestTextForTheProxy(t *testing.T) {
	line := text.Parse("&#FE5050&lNo&r entry")
	require.JSONEq(t, `{"text":"","extra":[{"text":"No","color":"#fe5050","bold":true},{"text":" entry"}]}`, string(TextJSON(line)))
	require.JSONEq(t, `{"text":""}`, string(TextJSON(nil)))
	require.Equal(t, "§c§lNo§r entry", LegacyText(line))
}
