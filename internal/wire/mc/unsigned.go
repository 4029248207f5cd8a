package mc

import "bytes"

// UnsignedCommand returns the body of the unsigned command that a frame of the play state
// stands for, if it is a signed one with no salt, no signature and no word on chat seen.
func UnsignedCommand(v *Version, f Frame) (body []byte, ok bool) {
	if f.ID != v.Control(Play).ToServer.SignedCommand {
		return nil, false
	}
	body, err := f.Body()
	r := NewReader(body)
	r.String(MaxString)
	line := body[:len(body)-r.Len()]
	r.Int64() // the time
	return line, err == nil && r.Err() == nil && len(bytes.Trim(r.Rest(), "\x00")) == 0
}
