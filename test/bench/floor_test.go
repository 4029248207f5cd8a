//go:build linux

package bench

import (
	"encoding/json"
	"io"
	"math"
	"net"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/cadence"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// floorArgument makes the test binary the floor.
const floorArgument = "floor"

// floorTarget is the most that a shard should cost, as a multiple of its floor.
const floorTarget = 1.4

// floor is a server that makes a shard's reads and writes, at the same moments, and does nothing else.
type floor struct {
	Addr             string
	Matches, Players int // the players of each match
	In, Out          int // bytes for each player in each tick
	// Plain has it use package net as usual, with a goroutine to read each connection.
	Plain bool
}

// floorOf returns the floor of a shard that has carried some traffic.
func floorOf(shard traffic, players int) floor {
	each := func(amount float64) int { return int(math.Round(amount / float64(players*ticksPerSecond))) }
	return floor{Matches: players / matchSize, Players: matchSize, In: each(shard.in), Out: each(shard.out)}
}

func serveFloor(spec string) error {
	var f floor
	if err := json.Unmarshal([]byte(spec), &f); err != nil {
		return err
	}
	schedule := cadence.New(time.Second / ticksPerSecond)
	listener, err := net.Listen("tcp", f.Addr)
	for err == nil {
		conns := make([]net.Conn, f.Players)
		for i := range conns {
			if conns[i], err = listener.Accept(); err != nil {
				return err
			}
		}
		go f.serve(conns, schedule)
	}
	return err
}

// serve stands for a match.
func (f floor) serve(conns []net.Conn, schedule *cadence.Schedule) {
	if f.Plain {
		for _, conn := range conns {
			go discard(conn)
		}
		writeEachTick(f.Out, conns...)
		return
	}
	sockets := make([]*socket.Conn, len(conns))
	for i, conn := range conns {
		sockets[i] = socket.New(conn)
		sockets[i].Hush(true)
	}
	in, out := make([]byte, 1024), make([]byte, f.Out)
	ticker := schedule.Join()
	for range ticker.C {
		ticker.Advance()
		for _, s := range sockets {
			_, _ = s.ReadNow(in) // The floor is killed before its peers leave.
		}
		for _, s := range sockets {
			s.WriteNow(out)
		}
	}
}

func discard(conn io.Reader) {
	buffer := make([]byte, 1024)
	for err := error(nil); err == nil; {
		_, err = conn.Read(buffer)
	}
}

func writeEachTick(size int, conns ...net.Conn) {
	data := make([]byte, size)
	for range time.Tick(time.Second / ticksPerSecond) {
		for _, conn := range conns {
			if _, err := conn.Write(data); err != nil {
				return
			}
		}
	}
}

// measure runs the floor as a process, with peers that each keep time by themselves, as players do.
func (f floor) measure(b *testing.B) (cpu float64) {
	f.Addr = testenv.FreeAddr(b)
	spec, err := json.Marshal(f)
	require.NoError(b, err)
	program, err := os.Executable()
	require.NoError(b, err)
	server := harness.StartProgram(b, program, nil, floorArgument, string(spec))
	var peers sync.WaitGroup
	defer peers.Wait()
	defer server.Kill()
	for range f.Matches * f.Players {
		var conn net.Conn
		harness.Eventually(b, "the floor to listen", func() bool { conn, err = net.Dial("tcp", f.Addr); return err == nil })
		peers.Go(func() { discard(conn); conn.Close() })
		peers.Go(func() { writeEachTick(f.In, conn) })
		time.Sleep(time.Millisecond)
	}
	time.Sleep(time.Second)
	b.Logf("for a player in a tick, the floor reads %d bytes and writes %d", f.In, f.Out)
	return watch(b, server.PID())[0]
}
