//go:build !amd64 || purego

package mc

import "crypto/aes"

const hasNativeCFB8 = false

func expandKey(*roundKeys, *[aes.BlockSize]byte)           { panic("mc: no native CFB8") }
func encryptCFB8(*roundKeys, *[aes.BlockSize]byte, []byte) { panic("mc: no native CFB8") }
func decryptCFB8(*roundKeys, *[aes.BlockSize]byte, []byte) { panic("mc: no native CFB8") }
