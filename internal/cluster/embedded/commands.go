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

// intercept sees every command before miniredis does. It reports whether it has answered.
func (s *Store) intercept(peer *server.Peer, name string, args ...string) bool {
	if peer == s.direct.peer {
		return false
	}
	known, ok := s.clients.Load(peer)
	if !ok && peer.Ctx != nil && s.scripts.conn == nil { // The call of the one script that miniredis runs, for Start.
		s.scripts.conn = peer.Ctx
		return false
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
		if !s.serveScript(peer, cmd) && !s.serve(peer, cmd) {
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

// serve sends a client what answer returns, and reports whether there was anything.
func (s *Store) serve(peer *server.Peer, cmd command) bool {
	r, answered := s.answer(peer.Ctx, cmd)
	if answered {
		peer.WriteRaw(string(r))
	}
	return answered
}

// answer answers a command that writes, or that must be refused. It leaves any other to miniredis.
func (s *Store) answer(conn any, cmd command) (r reply, answered bool) {
	switch name := cmd[0]; {
	case keyWrites[name] || name == "DEL" || name == "UNLINK" || name == "FLUSHALL" || name == "FLUSHDB":
		return s.write(conn, cmd), true
	case lifeReaders[name] && len(cmd) > 1:
		s.showLife(conn, cmd[1])
		return "", false
	case keyless[name] || s.server.IsReadOnlyCommand(name) && !strings.HasPrefix(name, "EVAL"):
		return "", false
	default:
		return failure("ERR the embedded store does not have the command " + name), true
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

// failure returns an error's reply, which is one line.
func failure(text string) reply { return reply("-" + strings.Join(strings.Fields(text), " ") + "\r\n") }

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
