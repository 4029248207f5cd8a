//go:build !purego

#include "textflag.h"

// Makes the next round key in X0 from the last, and stores it.
#define NEXT_KEY(rcon, offset) \
	AESKEYGENASSIST $rcon, X0, X1 \
	PSHUFD          $0xff, X1, X1 \
	MOVO            X0, X2        \
	PSLLO           $4, X2        \
	PXOR            X2, X0        \
	MOVO            X0, X2        \
	PSLLO           $8, X2        \
	PXOR            X2, X0        \
	PXOR            X1, X0        \
	MOVOU           X0, offset(AX)

// func expandKey(keys *roundKeys, key *[16]byte)
TEXT ·expandKey(SB), NOSPLIT, $0-16
	MOVQ  keys+0(FP), AX
	MOVQ  key+8(FP), BX
	MOVOU (BX), X0
	MOVOU X0, (AX)
	NEXT_KEY(0x01, 16)
	NEXT_KEY(0x02, 32)
	NEXT_KEY(0x04, 48)
	NEXT_KEY(0x08, 64)
	NEXT_KEY(0x10, 80)
	NEXT_KEY(0x20, 96)
	NEXT_KEY(0x40, 112)
	NEXT_KEY(0x80, 128)
	NEXT_KEY(0x1b, 144)
	NEXT_KEY(0x36, 160)
	RET

// Loads the shift register at BX into X0, and the round keys at AX into X4 to X14.
#define LOAD \
	MOVOU (BX), X0     \
	MOVOU (AX), X4     \
	MOVOU 16(AX), X5   \
	MOVOU 32(AX), X6   \
	MOVOU 48(AX), X7   \
	MOVOU 64(AX), X8   \
	MOVOU 80(AX), X9   \
	MOVOU 96(AX), X10  \
	MOVOU 112(AX), X11 \
	MOVOU 128(AX), X12 \
	MOVOU 144(AX), X13 \
	MOVOU 160(AX), X14

// Turns the byte at SI, in place. X2 is left with it as it was, and X1 with it as it is, each in
// its lowest byte. It goes in by the last round key, so that the next byte does not wait for that.
#define TURN_BYTE \
	MOVBLZX    (SI), DX \
	MOVQ       DX, X2   \
	MOVO       X2, X3   \
	PXOR       X14, X3  \
	MOVO       X0, X1   \
	PXOR       X4, X1   \
	AESENC     X5, X1   \
	AESENC     X6, X1   \
	AESENC     X7, X1   \
	AESENC     X8, X1   \
	AESENC     X9, X1   \
	AESENC     X10, X1  \
	AESENC     X11, X1  \
	AESENC     X12, X1  \
	AESENC     X13, X1  \
	AESENCLAST X3, X1   \
	PEXTRB     $0, X1, (SI)

// func encryptCFB8(keys *roundKeys, register *[16]byte, b []byte)
TEXT ·encryptCFB8(SB), NOSPLIT, $0-40
	MOVQ keys+0(FP), AX
	MOVQ register+8(FP), BX
	MOVQ b_base+16(FP), SI
	MOVQ b_len+24(FP), CX
	ADDQ SI, CX
	LOAD

next:
	CMPQ    SI, CX
	JEQ     done
	TURN_BYTE
	PALIGNR $1, X0, X1
	MOVO    X1, X0
	INCQ    SI
	JMP     next

done:
	MOVOU X0, (BX)
	RET

// No byte depends on the result for another, so the processor works on several at once.
// func decryptCFB8(keys *roundKeys, register *[16]byte, b []byte)
TEXT ·decryptCFB8(SB), NOSPLIT, $0-40
	MOVQ keys+0(FP), AX
	MOVQ register+8(FP), BX
	MOVQ b_base+16(FP), SI
	MOVQ b_len+24(FP), CX
	ADDQ SI, CX
	LOAD

next:
	CMPQ    SI, CX
	JEQ     done
	TURN_BYTE
	PALIGNR $1, X0, X2
	MOVO    X2, X0
	INCQ    SI
	JMP     next

done:
	MOVOU X0, (BX)
	RET
