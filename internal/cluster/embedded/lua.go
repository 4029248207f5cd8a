package embedded

import (
	"crypto/sha1"
	"encoding/hex"
	"strconv"
	"strings"

	luajson "github.com/alicebob/miniredis/v2/gopher-json"
	"github.com/alicebob/miniredis/v2/server"
	lua "github.com/yuin/gopher-lua"
)

// interpreter runs one script after another in the same Lua state, as Redis does.
// They have Lua's base, table, string and math libraries, cjson, and redis.call,
// redis.pcall and redis.sha1hex.
type interpreter struct {
	state *lua.LState
	send  func(command) reply
}

func newInterpreter(send func(command) reply) *interpreter {
	l := lua.NewState(lua.Options{SkipOpenLibs: true})
	in := &interpreter{l, send}
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath} {
		l.Push(l.NewFunction(open))
		l.Call(0, 0)
	}
	for _, name := range []string{"dofile", "loadfile", "module", "require", "print"} {
		l.SetGlobal(name, lua.LNil)
	}
	luajson.Loader(l)
	l.SetGlobal("cjson", l.Get(-1))
	l.Pop(1)
	l.SetGlobal("redis", l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{"call": in.call, "pcall": in.pcall, "sha1hex": sha1hex}))
	// A global would outlive its script.
	refuse := func(l *lua.LState) int {
		l.RaiseError("there is no global variable '%s', and a script may not make one", l.Get(2))
		return 0
	}
	l.SetMetatable(l.G.Global, l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{"__index": refuse, "__newindex": refuse}))
	return in
}

// run returns a script's first result.
func (in *interpreter) run(script *lua.FunctionProto, keys, args []string) (lua.LValue, error) {
	l := in.state
	in.setList("KEYS", keys)
	in.setList("ARGV", args)
	l.Push(l.NewFunctionFromProto(script))
	if err := l.PCall(0, 1, nil); err != nil {
		return nil, err
	}
	defer l.Pop(1)
	return l.Get(-1), nil
}

func (in *interpreter) setList(global string, words []string) {
	list := in.state.CreateTable(len(words), 0)
	for _, word := range words {
		list.Append(lua.LString(word))
	}
	in.state.G.Global.RawSetString(global, list)
}

// call is redis.call, which raises a command's error.
func (in *interpreter) call(l *lua.LState) int {
	r := in.send(commandOnStack(l))
	if r.failed() {
		l.RaiseError("%s", strings.TrimSpace(string(r[1:])))
	}
	return pushReply(l, r)
}

// pcall is redis.pcall, which returns it.
func (in *interpreter) pcall(l *lua.LState) int { return pushReply(l, in.send(commandOnStack(l))) }

func sha1hex(l *lua.LState) int {
	sum := sha1.Sum([]byte(l.CheckString(1)))
	l.Push(lua.LString(hex.EncodeToString(sum[:])))
	return 1
}

func commandOnStack(l *lua.LState) command {
	cmd := make(command, max(l.GetTop(), 1))
	for i := range cmd {
		word := l.Get(i + 1)
		if !lua.LVCanConvToString(word) {
			l.RaiseError("word %d of a command is a %s, and must be a string or a number", i+1, word.Type())
		}
		cmd[i] = word.String()
	}
	cmd[0] = strings.ToUpper(cmd[0])
	return cmd
}

func pushReply(l *lua.LState, r reply) int {
	value, _ := readValue(l, string(r))
	l.Push(value)
	return 1
}

// readValue converts the first value of a reply, which miniredis wrote in RESP2.
func readValue(l *lua.LState, wire string) (value lua.LValue, rest string) {
	line, rest, _ := strings.Cut(wire[1:], "\r\n")
	if field := statusFields[wire[0]]; field != "" {
		status := l.CreateTable(0, 1)
		status.RawSetString(field, lua.LString(line))
		return status, rest
	}
	switch n, _ := strconv.Atoi(line); {
	case wire[0] == ':':
		return lua.LNumber(n), rest
	case n < 0:
		return lua.LFalse, rest
	case wire[0] == '$':
		// A copy, or a word that the script stores would keep the whole reply in memory.
		return lua.LString(strings.Clone(rest[:n])), rest[n+len("\r\n"):]
	default:
		list := l.CreateTable(n, 0)
		for range n {
			value, rest = readValue(l, rest)
			list.Append(value)
		}
		return list, rest
	}
}

// statusFields are where Lua has the text of a status and of an error, by their first byte.
var statusFields = map[byte]string{'+': "ok", '-': "err"}

// writeValue writes what a script returned, by Redis's rules.
func writeValue(w *server.Writer, value lua.LValue) {
	switch v := value.(type) {
	case lua.LString:
		w.WriteBulk(string(v))
	case lua.LNumber:
		w.WriteInt(int(v))
	case *lua.LTable:
		writeTable(w, v)
	default:
		if value == lua.LTrue {
			w.WriteInt(1)
		} else {
			w.WriteNull()
		}
	}
}

func writeTable(w *server.Writer, table *lua.LTable) {
	if text, ok := table.RawGetString("err").(lua.LString); ok {
		w.WriteError(string(text))
		return
	}
	if text, ok := table.RawGetString("ok").(lua.LString); ok {
		w.WriteInline(string(text))
		return
	}
	length := 0
	for table.RawGetInt(length+1) != lua.LNil { // A list ends at its first nil.
		length++
	}
	w.WriteLen(length)
	for i := range length {
		writeValue(w, table.RawGetInt(i+1))
	}
}
