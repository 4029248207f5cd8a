package embedded

import (
	"strconv"
	"strings"

	"github.com/alicebob/miniredis/v2/server"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// miniredis makes a Lua state for every script, and buffers for each of its calls.
// Collecting that garbage walks every key, so scripts would slow as the store
// grew. The store runs them itself, in one state, and only their calls reach miniredis.

// scripts is what the store needs to run scripts.
type scripts struct {
	compiled map[string]*lua.FunctionProto // by SHA-1
	lua      *interpreter                  // nil until a script needs it
	// conn is miniredis's state of a script. A command that is run with it
	// expects miniredis's lock to be held already.
	conn any
}

// connectionCommands are those that a script may not call.
var connectionCommands = setOf(`AUTH HELLO CLIENT QUIT EVAL EVALSHA EVAL_RO EVALSHA_RO SCRIPT
	SUBSCRIBE UNSUBSCRIBE PSUBSCRIBE PUNSUBSCRIBE`)

// serveScript answers EVAL, EVALSHA and SCRIPT LOAD. It leaves any other command,
// and one with too few arguments, to miniredis.
func (s *Store) serveScript(peer *server.Peer, cmd command) bool {
	switch {
	case len(cmd) < 3:
		return false
	case cmd[0] == "EVALSHA":
		s.eval(peer, strings.ToLower(cmd[1]), cmd[2:])
	case cmd[0] == "EVAL":
		if r := s.loadScript(peer.Ctx, cmd[1]); r.failed() {
			peer.WriteRaw(string(r))
		} else {
			s.eval(peer, r.text(), cmd[2:])
		}
	case cmd[0] == "SCRIPT" && len(cmd) == 3 && strings.EqualFold(cmd[1], "LOAD"):
		peer.WriteRaw(string(s.loadScript(peer.Ctx, cmd[2])))
	default:
		return false
	}
	return true
}

// loadScript compiles a script, and replies with its SHA-1. miniredis keeps it
// too, and so answers SCRIPT EXISTS and SCRIPT FLUSH.
func (s *Store) loadScript(conn any, source string) reply {
	r := s.direct.run(conn, "SCRIPT", "LOAD", source)
	if r.failed() || s.scripts.compiled[r.text()] != nil {
		return r
	}
	chunk, err := parse.Parse(strings.NewReader(source), "script")
	var compiled *lua.FunctionProto
	if err == nil {
		compiled, err = lua.Compile(chunk, "script")
	}
	if err != nil {
		return failure("ERR Error compiling script: " + err.Error())
	}
	s.scripts.compiled[r.text()] = compiled
	return r
}

// eval runs a script. Its words are the number of keys, the keys, and the arguments.
func (s *Store) eval(peer *server.Peer, sha string, words []string) {
	// This also has miniredis check that the client has given the password.
	known := s.direct.run(peer.Ctx, "SCRIPT", "EXISTS", sha)
	keys, err := strconv.Atoi(words[0])
	switch script := s.scripts.compiled[sha]; {
	case known.failed():
		peer.WriteRaw(string(known))
	case script == nil || known == "*1\r\n"+zero:
		peer.WriteError("NOSCRIPT No matching script. Please use EVAL.")
	case err != nil || keys < 0 || keys >= len(words):
		peer.WriteError("ERR the number of keys must be from 0 to the number of arguments")
	default:
		value, err := s.runScript(script, words[1:1+keys], words[1+keys:])
		if err != nil {
			peer.WriteError("ERR Error running script: " + err.Error())
			return
		}
		peer.Block(func(w *server.Writer) { writeValue(w, value) })
	}
}

func (s *Store) runScript(script *lua.FunctionProto, keys, args []string) (lua.LValue, error) {
	if s.scripts.lua == nil {
		s.scripts.lua = newInterpreter(s.callFromScript)
	}
	s.redis.Lock() // XREAD runs outside mu, and must not see half a script's writes.
	defer s.redis.Unlock()
	value, err := s.scripts.lua.run(script, keys, args)
	if err != nil {
		s.scripts.lua = nil // Nothing says what state the error has left it in.
	}
	return value, err
}

func (s *Store) callFromScript(cmd command) reply {
	if connectionCommands[cmd[0]] {
		return failure("ERR a script may not call " + cmd[0])
	}
	if r, answered := s.answer(s.scripts.conn, cmd); answered {
		return r
	}
	return s.direct.run(s.scripts.conn, cmd...)
}
