package embedded

import (
	"bufio"
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/alicebob/miniredis/v2/server"
)

// command is a name in upper case, and its arguments.
type command []string

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

var (
	// keyWrites change the key that they name first and no other, and do the same
	// when the log repeats them. A write that is not known here is refused, since
	// it would silently be lost in a restart.
	keyWrites = setOf(`SET SETNX SETEX PSETEX GETSET GETDEL GETEX APPEND INCR INCRBY INCRBYFLOAT DECR DECRBY
		EXPIRE PEXPIRE EXPIREAT PEXPIREAT PERSIST HSET HSETNX HMSET HDEL HINCRBY HINCRBYFLOAT
		LPUSH RPUSH LPUSHX RPUSHX LPOP RPOP LINSERT LREM LSET LTRIM SADD SREM XADD XDEL XTRIM
		ZADD ZINCRBY ZREM ZREMRANGEBYSCORE ZREMRANGEBYRANK ZREMRANGEBYLEX ZPOPMIN ZPOPMAX`)
	// lifeSetters may give a key a life, and lifeReaders tell what is left of it.
	lifeSetters = setOf(`SET SETEX PSETEX GETEX EXPIRE PEXPIRE EXPIREAT PEXPIREAT`)
	lifeReaders = setOf(`TTL PTTL EXPIRETIME PEXPIRETIME`)
	// keyless commands write no key themselves, though miniredis does not call them read-only.
	keyless = setOf(`AUTH HELLO CLIENT PING ECHO QUIT TIME INFO MEMORY COMMAND EVAL EVALSHA SCRIPT
		PUBLISH PUBSUB SUBSCRIBE UNSUBSCRIBE PSUBSCRIBE PUNSUBSCRIBE`)
)

// client is the state of a connection. Only its own goroutine uses it.
type client struct {
	passing bool      // its next command is one that intercept is handing on
	queued  []command // not nil between MULTI and EXEC
}

// intercept sees every command before miniredis does, those of scripts too. It
// reports whether it has answered.
func (s *Store) intercept(peer *server.Peer, name string, args ...string) bool {
	if peer == s.direct.peer {
		return false
	}
	known, ok := s.clients.Load(peer)
	if !ok && peer.Ctx != nil { // A script's call, under the lock of its EVAL.
		return s.serve(peer, name, args)
	}
	if !ok {
		known = &client{}
		s.clients.Store(peer, known)
		peer.OnDisconnect(func() { s.clients.Delete(peer) })
	}
	// miniredis would run a transaction's commands out of sight, so they queue here.
	switch c := known.(*client); {
	case c.passing:
		c.passing = false
		return false
	case name == "MULTI":
		c.queued = []command{}
		peer.WriteOK()
	case c.queued != nil && name == "DISCARD":
		c.queued = nil
		peer.WriteOK()
	case c.queued != nil && name == "EXEC":
		peer.WriteLen(len(c.queued))
		s.atomically(peer, c, c.queued...)
		c.queued = nil
	case c.queued != nil:
		c.queued = append(c.queued, append(command{name}, args...))
		peer.WriteInline("QUEUED")
	case name == "XREAD": // It may wait, which it must not do under the lock.
		return false
	default:
		s.atomically(peer, c, append(command{name}, args...))
	}
	return true
}

// atomically runs a client's commands, and logs what they wrote as one change.
func (s *Store) atomically(peer *server.Peer, c *client, commands ...command) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.setClock(s.o.Now())
	s.expire()
	for _, cmd := range commands {
		if !s.serve(peer, cmd[0], cmd[1:]) {
			c.passing = true
			s.server.Dispatch(peer, cmd)
		}
	}
	if len(s.change) > 0 {
		s.disk.add(s.now, s.change)
		s.change = nil
	}
	s.collectGarbage()
}

// serve answers a command that writes, or that must be refused. It leaves any other to miniredis.
func (s *Store) serve(peer *server.Peer, name string, args []string) bool {
	switch {
	case keyWrites[name] || name == "DEL" || name == "UNLINK" || name == "FLUSHALL" || name == "FLUSHDB":
		peer.WriteRaw(string(s.write(peer.Ctx, append(command{name}, args...))))
		return true
	case lifeReaders[name] && len(args) > 0:
		s.showLife(peer.Ctx, args[0])
		return false
	case keyless[name] || s.server.IsReadOnlyCommand(name):
		return false
	default:
		peer.WriteError("ERR the embedded store does not have the command " + name)
		return true
	}
}

// write runs a command that changes keys, keeps their expiry, and notes it for the log.
func (s *Store) write(conn any, cmd command) reply {
	s.garbage.writes++
	if keyWrites[cmd[0]] && len(cmd) > 1 {
		return s.writeKey(conn, cmd)
	}
	r := s.direct.run(conn, cmd...)
	switch {
	case r.failed():
	case strings.HasPrefix(cmd[0], "FLUSH"):
		s.expiries = expiries{}
		if s.disk != nil {
			s.change = append(s.change, cmd)
		}
	case r != zero:
		for _, key := range cmd[1:] {
			s.expiries.remove(key)
			s.note(command{"DEL", key})
		}
	}
	return r
}

func (s *Store) writeKey(conn any, cmd command) reply {
	key := cmd[1]
	life, mortal := s.showLife(conn, key)
	r := s.direct.run(conn, cmd...)
	if r.failed() {
		return r
	}
	if mortal || lifeSetters[cmd[0]] {
		s.readLife(conn, key, life)
	}
	if i := slices.Index(cmd, "*"); cmd[0] == "XADD" && i > 1 { // The log must give the entry the same id.
		cmd[i] = r.text()
	}
	s.note(cmd)
	return r
}

// note adds a command on one key to the change under way, if the key belongs on disk.
func (s *Store) note(cmd command) {
	if s.disk != nil && s.o.Durability(cmd[1]) != Volatile {
		s.change = append(s.change, cmd)
	}
}

// direct runs commands in miniredis past intercept, and returns their replies.
// miniredis's Go methods would deadlock inside a script.
type direct struct {
	server *server.Server
	peer   *server.Peer
	out    bytes.Buffer
}

func newDirect(srv *server.Server) *direct {
	d := &direct{server: srv}
	d.peer = server.NewPeer(bufio.NewWriter(&d.out))
	return d
}

// logIn returns the state of a new connection that has given the password.
func (d *direct) logIn(password string) any {
	d.run(nil, "AUTH", password)
	return d.peer.Ctx
}

// run runs a command as part of a connection, or of a script.
func (d *direct) run(conn any, cmd ...string) reply {
	d.out.Reset()
	d.peer.Ctx = conn
	d.server.Dispatch(d.peer, cmd)
	d.peer.Flush()
	return reply(d.out.String())
}

// reply is an answer as it goes over the wire.
type reply string

const zero reply = ":0\r\n"

func (r reply) failed() bool { return strings.HasPrefix(string(r), "-") }

// text returns the value of a bulk string.
func (r reply) text() string {
	_, value, _ := strings.Cut(string(r), "\r\n")
	return strings.TrimSuffix(value, "\r\n")
}

// number returns the value of an integer, or 0.
func (r reply) number() int64 {
	n, _ := strconv.ParseInt(strings.Trim(string(r), ":\r\n"), 10, 64)
	return n
}
