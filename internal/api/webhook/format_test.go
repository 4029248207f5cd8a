package webhook

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/api/events"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// The values are the test vector of the Standard Webhooks libraries.
func TestASignatureIsTheStandardOne(t *testing.T) {
	header := http.Header{}
	sign(header, "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek", time.Unix(1614265330, 0), []byte(`{"test": 2432232314}`))
	require.Equal(t, "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=", header.Get("Webhook-Signature"))
}

func TestWhatDiscordIsTold(t *testing.T) {
	for _, c := range []struct {
		of         events.Type
		data, want string
	}{
		{events.PlayerJoined, `{"player": {"name": "_ana_"}}`, `**\_ana\_** joined.`},
		{events.ChatMessage, `{"player": {"name": "Ana"}, "message": "gg, {player}: well played."}`, `**Ana**: gg, {player}: well played.`},
		{events.ChatMessage, `{"player": {"name": "Ana"}, "message": "hi", "round": 7, "game": "tag", "mode": "duo"}`, `(TAG\/DUO, round 7) **Ana**: hi`},
		{events.RoundStarted, `{"round": 7, "game": "tag", "players": [{"name": "Ana"}], "bots": 2}`, `Round 7 of **TAG** has begun with Ana, 2 × Bot.`},
		{events.RoundFinished, `{"round": 7, "game": "tag", "outcome": "won", "winners": ["Ana", "Ben"]}`, `**Ana, Ben** won round 7 of **TAG**.`},
		{events.RoundFinished, `{"round": 7, "game": "tag", "outcome": "aborted", "reason": "its shard was lost"}`, `Round 7 of **TAG** was stopped: its shard was lost`},
		{events.ReportCreated, `{"by": "Ana", "player": {"name": "Ben"}, "reason": "*flies*"}`, `**Ana** reported **Ben**: \*flies\*`},
		{"moderation.ban", `{"kind": "ban", "by": "Ana", "player": {"name": "Ben"}, "reason": "spam", "until": "2026-09-21T14:13:20Z"}`, `**Ana**: ban **Ben** → <t:1790000000:f>: spam`},
		{"moderation.reload", `{"kind": "reload", "by": "an operator"}`, `**an operator**: reload`},
		{"of.a-later-release", `{}`, ``},
	} {
		require.Equal(t, c.want, discordLine(nil, events.Event{Type: c.of, Data: []byte(c.data)}, strings.ToUpper))
	}
}

var (
	escaped = regexp.MustCompile(`\\[[:punct:]]`)
	markup  = regexp.MustCompile("[\\\\*_~`|<>\\[\\]/#\n]|@($|[^\u200b])|:\\S|^ *(-|\\+|\\d+\\.)")
)

func FuzzEscape(f *testing.F) {
	for _, typed := range []string{
		"@everyone @here", "<@&123> <#1> <t:0> </cmd:1>", "**a** _b_ ~~c~~ ||d|| `e` ```f```", `\*a\`, "> a\n# b", "-# a", " 1. a",
		"[a](https://example.com) discord.gg/a", ":smile:", "@\u202eeveryone", strings.Repeat("*🙂", 1500),
	} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		shown := escape(typed)
		require.Empty(t, markup.FindString(escaped.ReplaceAllString(shown, "x")), shown)
		require.LessOrEqual(t, contentLength(fit(shown)), maxContent)
		require.True(t, utf8.ValidString(fit(shown)))
	})
}

func FuzzJudge(f *testing.F) {
	f.Add(429, "Fri, 31 Dec 9999 23:59:59 GMT", `{"retry_after": 1e999}`)
	f.Add(200, "NaN", `{"retry_after": "-1"}`)
	f.Add(503, "Inf", ``)
	f.Fuzz(func(t *testing.T, status int, wait, body string) {
		header := http.Header{"Retry-After": {wait}, "X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset-After": {wait}}
		a, _ := judge(status, header, []byte(body), true, time.Now())
		require.True(t, a.wait >= 0 && a.wait <= longestWait, a.wait)
	})
}

func TestRetryAfterMayBeADate(t *testing.T) {
	now := time.Unix(1790000000, 0)
	a, _ := judge(http.StatusServiceUnavailable, http.Header{"Retry-After": {now.Add(time.Hour).UTC().Format(http.TimeFormat)}}, nil, false, now)
	require.Equal(t, time.Hour, a.wait)
}

func TestAMistakeIsNamedWithoutTheAddress(t *testing.T) {
	const address = "https://discord.com/api/webhooks/1/tOkEn"
	for file, want := range map[string]string{
		"webhooks: @":          "webhooks",
		"webhooks: [@]":        "webhooks.0",
		"webhooks:\n- @: json": "webhooks.0",
		"webhooks:\n- url:@":   "webhooks.0",
		"webhooks: [{url: discord.com/api/webhooks/1/tOkEn}]":  "starts with https://",
		"webhooks: [{url: '@', format: json}]":                 "only the format discord",
		"webhooks: [{url: '@', events: ['@']}]":                "no type of event",
		"webhooks: [{url: '@', events: [round.finishd]}]":      "did you mean round.finished?",
		"webhooks: [{url: '@', secret: 'whsec_tOkEn!'}]":       "base64",
		"webhooks: [{url: '@'}, {url: '@'}]":                   "has this url too",
		"webhooks: [{url: '@', events: []}]":                   "the list is empty",
		"webhooks:\n- url: '@'\n  events:\n  # - chat.message": "the list is empty",
		"webhooks: [{events: chat}]":                           "no url",
		"events: {discord: {joined: '{message}'}}":             "this line has {player}",
	} {
		_, err := config.Parse("config.yml", []byte(strings.ReplaceAll(file, "@", address)), Sections...)
		require.ErrorContains(t, err, want, file)
		require.NotContains(t, err.Error(), "tOkEn", file)
	}
	require.Equal(t, formatDiscord, hook{URL: " " + address}.format())
}

func TestAWebhookWithoutEventsIsPrintedAsTakingAll(t *testing.T) {
	cfg, err := config.Parse("config.yml", []byte("webhooks: [{url: 'http://127.0.0.1/hook'}]"), Sections...)
	require.NoError(t, err)
	printed, err := config.Parse("printed", []byte(config.Print(cfg)), Sections...)
	require.NoError(t, err)
	require.Equal(t, wantedTypes{"*"}, hooksKey.In(printed)[0].Events)
}
