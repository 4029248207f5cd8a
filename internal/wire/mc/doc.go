// Package mc is the Minecraft Java wire format: framing, the messages that
// bring a connection into play, the packets that a server sends and the actions
// that a client answers with. Every difference between releases stays in here,
// beside the field that differs.
//
// A Version and a Shared packet are safe for any goroutine. A Conn has one
// reading and one writing goroutine; everything else has one owner.
package mc
