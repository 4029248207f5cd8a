//go:build !purego

package mc

import (
	"crypto/aes"

	"golang.org/x/sys/cpu"
)

// CFB8 runs AES once for every byte. Through crypto/aes each of those is a call that
// loads the keys again, and waits for the byte before it to come back from memory.

var hasNativeCFB8 = cpu.X86.HasAES && cpu.X86.HasSSE41

//go:noescape
func expandKey(keys *roundKeys, key *[aes.BlockSize]byte)

//go:noescape
func encryptCFB8(keys *roundKeys, register *[aes.BlockSize]byte, b []byte)

//go:noescape
func decryptCFB8(keys *roundKeys, register *[aes.BlockSize]byte, b []byte)
