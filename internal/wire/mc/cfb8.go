package mc

import (
	"crypto/aes"
	"crypto/cipher"
	"slices"
)

// cfb8 is one direction of AES in 8-bit cipher feedback mode.
type cfb8 interface {
	// apply encrypts or decrypts b in place.
	apply(b []byte)
}

// newCFB8 takes a key and an initial vector of 16 bytes each.
func newCFB8(key, iv []byte, decrypt bool) cfb8 {
	if !hasNativeCFB8 {
		return newPortableCFB8(key, iv, decrypt)
	}
	c := &nativeCFB8{register: [aes.BlockSize]byte(iv), decrypt: decrypt}
	expandKey(&c.keys, (*[aes.BlockSize]byte)(key))
	return c
}

// roundKeys are those of AES-128.
type roundKeys [11][aes.BlockSize]byte

// nativeCFB8 uses the processor's own instructions.
type nativeCFB8 struct {
	keys     roundKeys
	register [aes.BlockSize]byte
	decrypt  bool
}

func (c *nativeCFB8) apply(b []byte) {
	const atOnce = 16 << 10 // The scheduler cannot interrupt assembly.
	for part := range slices.Chunk(b, atOnce) {
		if c.decrypt {
			decryptCFB8(&c.keys, &c.register, part)
		} else {
			encryptCFB8(&c.keys, &c.register, part)
		}
	}
}

type portableCFB8 struct {
	block   cipher.Block
	decrypt bool
	// The shift register slides along window, and moves back to the front only
	// when it reaches the end.
	window [16 * aes.BlockSize]byte
	at     int
	pad    [aes.BlockSize]byte
}

func newPortableCFB8(key, iv []byte, decrypt bool) cfb8 {
	block, _ := aes.NewCipher(key) // It fails only for a key of another size.
	c := &portableCFB8{block: block, decrypt: decrypt}
	copy(c.window[:], iv)
	return c
}

func (c *portableCFB8) apply(b []byte) {
	for i, in := range b {
		if c.at+aes.BlockSize == len(c.window) {
			copy(c.window[:], c.window[c.at:])
			c.at = 0
		}
		c.block.Encrypt(c.pad[:], c.window[c.at:c.at+aes.BlockSize])
		b[i] = in ^ c.pad[0]
		if !c.decrypt {
			in = b[i]
		}
		c.window[c.at+aes.BlockSize] = in
		c.at++
	}
}
