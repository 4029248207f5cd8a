package mc

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNativeAndPortableCFB8AgreeHoweverTheStreamIsCut(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	for _, cut := range []int{1, 7, 16, 255, 40 << 10} {
		key, iv, plain := make([]byte, 16), make([]byte, 16), make([]byte, 40<<10)
		for _, b := range [][]byte{key, iv, plain} {
			_, _ = source.Read(b)
		}
		want, got := bytes.Clone(plain), bytes.Clone(plain)
		newPortableCFB8(key, iv, false).apply(want)
		encrypter, decrypter := newCFB8(key, iv, false), newCFB8(key, iv, true)
		for part := range slices.Chunk(got, cut) {
			encrypter.apply(nil)
			encrypter.apply(part)
		}
		require.True(t, bytes.Equal(want, got), "encrypting %d bytes at a time", cut)
		for part := range slices.Chunk(got, cut) {
			decrypter.apply(part)
		}
		newPortableCFB8(key, iv, true).apply(want)
		require.True(t, bytes.Equal(plain, got) && bytes.Equal(plain, want), "decrypting %d bytes at a time", cut)
	}
}

// BenchmarkCFB8 turns about what a player is sent in a tick.
func BenchmarkCFB8(b *testing.B) {
	key, data := make([]byte, 16), make([]byte, 256)
	for _, decrypt := range []bool{false, true} {
		for name, c := range map[string]cfb8{"portable": newPortableCFB8(key, key, decrypt), "chosen": newCFB8(key, key, decrypt)} {
			b.Run(fmt.Sprint(name, "/decrypt=", decrypt), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					c.apply(data)
				}
			})
		}
	}
}
