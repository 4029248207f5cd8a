package mc

import (
	"crypto/aes"
	"crypto/cipher"
)

// cfb8 is one direction of AES in 8-bit cipher feedback mode.
type cfb8 struct {
	block   cipher.Block
	decrypt bool
	// The shift register slides along window, and moves back to the front only
	// when it reaches the end.
	window [16 * aes.BlockSize]byte
	at     int
	pad    [aes.BlockSize]byte
}

func newCFB8(block cipher.Block, iv []byte, decrypt bool) *cfb8 {
	c := &cfb8{block: block, decrypt: decrypt}
	copy(c.window[:], iv)
	return c
}

// apply encrypts or decrypts b in place.
func (c *cfb8) apply(b []byte) {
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
