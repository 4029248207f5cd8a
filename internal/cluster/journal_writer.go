package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
)

// Adds frames to a journal on a journal server, which knows of a match only the highest
// fence that has been shown to it. ARGV and the result are appendScript's.
// Writes journal:<id> and journal-fence:<id>, which last a day.
var appendElsewhereScript = newScript(`
local id, before = ARGV[1], tonumber(ARGV[3])
local fence, journal = call('GET', key('journal-fence', id)), key('journal', id)
if fence == 'archived' then return before + #ARGV - 3 end
if fence and tonumber(fence) > tonumber(ARGV[2]) then return -1 end
if fence ~= ARGV[2] then call('SET', key('journal-fence', id), ARGV[2], 'EX', 86400) end
` + luaAppendFrames + `
return before + #ARGV - 3
`)

// Says which journal server has a match's journal, under its fence. ARGV: the match, its
// fence, the server or "" for none, the journal's format. Writes journal-at:<id>, and
// removes what the main Redis has of a journal that is elsewhere. Returns 0 if fenced, else 1.
var locateJournalScript = newScript(`
local id = ARGV[1]
local m = call('HMGET', key('match', id), 'fence', 'reported')
if m[1] and m[1] ~= ARGV[2] and m[2] ~= ARGV[2] then return 0 end
if ARGV[3] == '' or call('ZSCORE', key('archive', 'confirmed'), id) then
	call('DEL', key('journal-at', id))
	return 1
end
call('SET', key('journal-at', id), ARGV[4] .. ' ' .. ARGV[3], 'EX', 86400)
if call('UNLINK', key('journal', id)) == 1 then call('HDEL', key('match', id), 'journaled') end
return 1
`)

// JournalWriter adds to one match's journal, on the server that is chosen for the match. If
// that fails it moves to the next, and at last to the main Redis. It belongs to one goroutine.
type JournalWriter struct {
	store  JournalStore
	log    *slog.Logger
	begun  bool
	format int
	server *journalServer // nil for the main Redis
	failed []*journalServer
	// located says that the main Redis has been told where the journal is.
	located bool
}

// NewWriter returns the writer of one journal.
func (s JournalStore) NewWriter(log *slog.Logger) *JournalWriter {
	return &JournalWriter{store: s, log: log}
}

// begin chooses the server of a new journal. One that has been taken over goes on where it is.
func (w *JournalWriter) begin(ctx context.Context, m Match, held int) (err error) {
	if held == 0 {
		w.server = w.store.chooseJournalServer(m.ID, nil)
	} else {
		w.server, w.format, err = w.store.locate(ctx, m.ID)
	}
	w.begun = err == nil
	return err
}

// Recheck has the next Append tell the main Redis again where the journal is, in case it has lost that.
func (w *JournalWriter) Recheck() { w.located = w.located && w.server == nil }

// Append is [JournalStore.Append]. frames must be all that follow the first held, so that
// nobody is sent to a new server before it has the whole journal.
func (w *JournalWriter) Append(ctx context.Context, m Match, held int, frames [][]byte) (int, error) {
	if !w.begun {
		if err := w.begin(ctx, m, held); err != nil {
			return held, err
		}
	}
	if held == 0 && len(frames) > 0 {
		w.format = journalFormat(frames[0])
	}
	var has int
	var err error
	if j := w.server; j == nil {
		has, err = w.store.Append(ctx, m, held, frames)
	} else {
		if err = errNoAnswer; j.downFor() == 0 {
			has, err = j.appendFrames(ctx, appendElsewhereScript, m, held, frames)
		}
		if err != nil && !errors.Is(err, ErrFenced) && ctx.Err() == nil {
			w.store.noteAnswer(ctx, j, err)
			w.move(m, err)
			return 0, nil
		}
	}
	if err != nil {
		return max(has, held), err
	}
	if w.located || has < held+len(frames) || len(w.store.journalServers) == 0 {
		return has, nil
	}
	name := ""
	if w.server != nil {
		name = w.server.name
	}
	switch w.located, err = w.store.run(ctx, locateJournalScript, m.ID, m.Fence, name, w.format).Bool(); {
	case err != nil:
		return has, fmt.Errorf("noting where the journal of round %d is: %w", m.Round, err)
	case !w.located:
		return has, ErrFenced
	}
	return has, nil
}

var errNoAnswer = errors.New("it does not answer")

func (w *JournalWriter) move(m Match, why error) {
	from := w.server
	w.failed = append(w.failed, from)
	w.server, w.located = w.store.chooseJournalServer(m.ID, w.failed), false
	to := "the main Redis"
	if w.server != nil {
		to = w.server.name
	}
	w.store.metrics.journalMoves.Inc()
	w.log.Warn("a journal's Redis failed, so the journal moves", "from", from.name, "to", to, "error", why)
}

// journalFormat returns the byte after the magic that starts a journal, as the scripts read it.
func journalFormat(journal []byte) int {
	if len(journal) < 4 || string(journal[:3]) != "RHJ" {
		return 1
	}
	return int(journal[3])
}
