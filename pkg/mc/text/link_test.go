package text

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"
)

func linksOf(t Text) (links []string) {
	for _, span := range t {
		if span.Link != "" {
			links = append(links, span.Text+" -> "+span.Link)
		}
	}
	return links
}

func TestAnAddressInAnOwnersLineIsALink(t *testing.T) {
	for line, want := range map[Template]string{
		"&9Join us at https://example.com/discord":                            "https://example.com/discord -> https://example.com/discord",
		"See (&bHTTP://example.com:8080&7).":                                  "HTTP://example.com:8080 -> http://example.com:8080",
		"At https://example.com/a?x=1&b=2&7, now":                             "https://example.com/a?x=1&b=2 -> https://example.com/a?x=1&b=2",
		"Go to discord.gg/AbC!":                                               "discord.gg/AbC -> https://discord.gg/AbC",
		"www.example.com.":                                                    "www.example.com -> https://www.example.com",
		"https://example.com/ü|5%#a#b":                                        "https://example.com/ü|5%#a#b -> https://example.com/%C3%BC%7C5%25#a%23b",
		"https://example.com/p/{player}.":                                     "https://example.com/p/a b/c -> https://example.com/p/a%20b%2Fc",
		"<click:open_url:'https://example.com/?a=1&b={player}'>Shop</click>!": "Shop -> https://example.com/?a=1&b=a%20b%2Fc",
		"<click:open_url:https://example.com>Shop":                            "Shop -> https://example.com",
	} {
		require.Equal(t, []string{want}, linksOf(line.With("player", "a b/c")), line)
		require.Equal(t, []string{want}, linksOf(line.Keyed("k").With("player", "a b/c").In(Language{"other": ""})), line)
	}
}

func TestNothingThatAPlayerWroteBecomesALink(t *testing.T) {
	for _, line := range []Template{
		"{message}", "https://{message}", "https://example.com{message}", "https://example.{message}/", "https://example.com@{message}",
		"<click:open_url:'{message}'>x", "<click:open_url:'file:///etc'>x", "K/D: 1.5/2, config.yml, e.g./or",
	} {
		for _, typed := range []string{"https://evil.test/x", "evil.test", "<click:open_url:'https://evil.test'>x"} {
			require.Empty(t, linksOf(line.With("message", typed)), line)
		}
	}
}

func FuzzLinks(f *testing.F) {
	f.Add("a https://example.com/{v}?a=%zz&b=[1] www.example.org", "x y")
	f.Fuzz(func(t *testing.T, template, value string) {
		for _, span := range Template(template).With("v", value) {
			if span.Link != "" {
				require.Regexp(t, `^https?://[!-~]+$`, span.Link)
				_, err := url.PathUnescape(span.Link)
				require.NoError(t, err)
			}
		}
	})
}
