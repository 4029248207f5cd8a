package visitors

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

func from(peer string, forwarded ...string) *http.Request {
	return &http.Request{RemoteAddr: peer, Header: http.Header{"X-Forwarded-For": forwarded}}
}

func TestOnlyATrustedProxyCanNameAVisitor(t *testing.T) {
	for want, r := range map[string]*http.Request{
		"192.0.2.1":   from("192.0.2.1:80", "198.51.100.9"),
		"127.0.0.1":   from("127.0.0.1:80"),
		"192.0.2.2":   from("[::ffff:127.0.0.1]:80", "198.51.100.9, 192.0.2.2"),
		"192.0.2.3":   from("[::1]:80", "192.0.2.3:5123", "10.0.0.7"),
		"2001:db8::1": from("172.17.0.1:80", "[2001:db8::1]:443"),
		"10.0.0.1":    from("10.0.0.1:80", "192.0.2.4, unknown"),
	} {
		require.Equal(t, want, Section.In(nil).Address(r).String())
	}
	cfg, err := config.Parse("config.yml", []byte("web: {trusted-proxies: [192.0.2.1]}"), Section)
	require.NoError(t, err)
	require.Equal(t, "198.51.100.9", Section.In(cfg).Address(from("192.0.2.1:80", "198.51.100.9")).String())
	require.Equal(t, "127.0.0.1", Section.In(cfg).Address(from("127.0.0.1:80", "198.51.100.9")).String())
	_, err = config.Parse("config.yml", []byte("web: {trusted-proxies: [nginx]}"), Section)
	require.ErrorContains(t, err, `"nginx" is neither an IP address nor a network`)
}

func FuzzAStrangersHeaderNeverChangesTheirAddress(f *testing.F) {
	f.Add("10.0.0.1, [::1]:80,,")
	f.Fuzz(func(t *testing.T, claim string) {
		require.Equal(t, "192.0.2.1", Section.In(nil).Address(from("127.0.0.1:80", claim+", 192.0.2.1")).String())
	})
}

func TestEachAddressHasItsOwnAllowance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l Limiter
		s := Settings{RequestsPerSecond: 4}
		allowed := func(address string, shared bool) (n int) {
			for n < 1000 && l.Allow(s, netip.MustParseAddr(address), shared) {
				n++
			}
			return n
		}
		require.Equal(t, []int{20, 200}, []int{allowed("192.0.2.1", false), allowed("192.0.2.2", true)})
		require.Equal(t, []int{20, 0, 20}, []int{allowed("2001:db8::1", false), allowed("2001:db8::2", false), allowed("2001:db8:1::1", false)})
		for range 3 * burst { // A new generation gives nobody more.
			time.Sleep(time.Second)
			require.Equal(t, 4, allowed("192.0.2.1", false))
		}
		require.Len(t, l.current, 1)
		require.Len(t, l.previous, 1)

		s.RequestsPerSecond = 0
		require.Equal(t, 1000, allowed("192.0.2.1", false))
	})
}

func TestAValueOrAnErrorIsLoadedOnceASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c Cache[int32]
		var loads atomic.Int32
		down := errors.New("down")
		for _, failure := range []error{nil, down} {
			want := loads.Load() + 1
			var crowd sync.WaitGroup
			for i := range 100 {
				crowd.Go(func() {
					time.Sleep(time.Duration(i) * Fresh / 100)
					got, err := c.Get("key", func() (int32, error) { return loads.Add(1), failure })
					assert.Equal(t, want, got)
					assert.Equal(t, failure, err)
				})
			}
			crowd.Wait()
			time.Sleep(Fresh / 50)
			require.False(t, c.Has("key"))
		}
	})
}

func TestTheCacheIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := Cache[int]{Size: func(n int) int { return n }}
		for i := range 10 {
			got, err := c.Get(fmt.Sprint(i), func() (int, error) { return 10 << 20, nil })
			require.NoError(t, err)
			require.Equal(t, 10<<20, got)
			require.Equal(t, i < 3, c.Has(fmt.Sprint(i)))
		}
		time.Sleep(2 * Fresh)
		require.False(t, c.Has("0"))
		require.Zero(t, c.bytes)
	})
}
