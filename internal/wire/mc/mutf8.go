package mc

import (
	"encoding/binary"
	"math"
	"unicode/utf16"
)

// UTF16Len returns the length of s as Java counts it.
func UTF16Len(s string) int {
	n := 0
	for _, c := range s {
		n += utf16.RuneLen(c)
	}
	return n
}

// JavaString writes s as Java's writeUTF does: a short length, then modified
// UTF-8, in which NUL takes two bytes and an emoji is two surrogates of three.
// What does not fit in 65,535 bytes is cut off between characters.
func (w *Writer) JavaString(s string) {
	w.Int16(0)
	start := len(w.buf)
	for _, c := range s {
		before := len(w.buf)
		switch {
		case c > 0 && c < 0x80:
			w.Byte(byte(c))
		case c < 0x800:
			w.buf = append(w.buf, 0xc0|byte(c>>6), 0x80|byte(c&0x3f))
		case c < 0x10000:
			w.wideChar(c)
		default:
			high, low := utf16.EncodeRune(c)
			w.wideChar(high)
			w.wideChar(low)
		}
		if len(w.buf)-start > math.MaxUint16 {
			w.buf = w.buf[:before]
			break
		}
	}
	binary.BigEndian.PutUint16(w.buf[start-2:], uint16(len(w.buf)-start))
}

func (w *Writer) wideChar(c rune) {
	w.buf = append(w.buf, 0xe0|byte(c>>12), 0x80|byte(c>>6&0x3f), 0x80|byte(c&0x3f))
}

// JavaString reads what Java's writeUTF wrote.
func (r *Reader) JavaString() string {
	b := r.Raw(int(uint16(r.Int16())))
	chars := make([]uint16, 0, len(b))
	for len(b) > 0 {
		switch {
		case b[0] < 0x80:
			chars, b = append(chars, uint16(b[0])), b[1:]
		case b[0]>>5 == 0b110 && len(b) > 1 && b[1]>>6 == 0b10:
			chars, b = append(chars, uint16(b[0]&0x1f)<<6|uint16(b[1]&0x3f)), b[2:]
		case b[0]>>4 == 0b1110 && len(b) > 2 && b[1]>>6 == 0b10 && b[2]>>6 == 0b10:
			chars, b = append(chars, uint16(b[0])<<12|uint16(b[1]&0x3f)<<6|uint16(b[2]&0x3f)), b[3:]
		default:
			r.Fail("a string is not modified UTF-8")
			return ""
		}
	}
	return string(utf16.Decode(chars))
}
