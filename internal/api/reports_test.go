package api

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// sight has a player be seen at an address, as a lobby would.
func (r *rig) sight(name, address string, at time.Time) {
	seen := cluster.Sighting{Account: cluster.Account{ID: idOf(name), Name: name}, Address: netip.MustParseAddr(address), At: at}
	require.NoError(r.t, r.store.Presence.Sight(r.t.Context(), time.Hour, seen))
}

func (r *rig) say(name, text string, life time.Duration) {
	line := moderation.ChatLine{At: time.Now(), Text: text, Scene: moderation.Scene{Round: 41, Moment: 1500}}
	require.NoError(r.t, moderation.NewClient(r.store).Keep(r.t.Context(), idOf(name), line, life))
}

// order posts an action, and returns the answer, which must have a status.
func (r *rig) order(status int, body string) string {
	r.t.Helper()
	w := r.admin(http.MethodPost, "admin/actions", body)
	require.Equal(r.t, status, w.Code, w.Body.String())
	return w.Body.String()
}

func (r *rig) adminText(path string) string {
	r.t.Helper()
	w := r.admin(http.MethodGet, path, "")
	require.Equal(r.t, http.StatusOK, w.Code, w.Body.String())
	return w.Body.String()
}

func (r *rig) inForce() moderation.Standing {
	s, err := moderation.NewClient(r.store).Standing(r.t.Context())
	require.NoError(r.t, err)
	return s
}

func (c contract) checkReports() {
	c.say("dee", "hello", time.Hour)
	var report moderation.Action
	require.NoError(c.t, json.Unmarshal([]byte(c.order(http.StatusOK, `{"kind": "report", "player": "dee", "reason": "rude"}`)), &report))
	path := fmt.Sprint("admin/reports/", report.Number)
	c.check("GET "+path, "", http.StatusOK)
	c.check("POST "+path+"/close", `{"reason": "muted"}`, http.StatusOK)
	c.check("POST "+path+"/close", "", http.StatusConflict)
	c.check("GET admin/reports?state=closed", "", http.StatusOK)
	c.check("GET admin/reports?state=done", "", http.StatusBadRequest)
	c.check("GET admin/rounds/900/replay", "", http.StatusOK)
	c.check("GET admin/reports/1", "", http.StatusNotFound)
	c.check("POST admin/actions", `{"kind": "warn", "player": "dee", "reason": "rude"}`, http.StatusOK)
}

func TestAReportKeepsTheLastLinesUntilItsTimeIsUp(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		data := t.TempDir()
		r := start(t, store, Options{Data: data}, "")
		client := moderation.NewClient(store)
		r.sight("ben", "203.0.113.7", time.Now())
		r.say("ben", "soon forgotten", time.Millisecond)
		r.until("a line has expired", func() bool {
			lines, err := store.Presence.KeptLines(t.Context(), idOf("ben"))
			return err == nil && len(lines) == 0
		})
		for i := range cluster.RecentLines + 2 {
			r.say("ben", fmt.Sprint("line ", i), time.Hour)
		}
		r.say("cy", "another's line", time.Hour)
		r.order(http.StatusOK, `{"kind": "report", "player": "BEN", "reason": "rude", "by": "cy"}`)
		r.order(http.StatusConflict, `{"kind": "report", "player": "ben", "reason": "again", "by": "cy"}`)
		r.order(http.StatusOK, `{"kind": "report", "player": "ben", "reason": "rude", "by": "di"}`)
		require.Equal(t, http.StatusOK, r.admin(http.MethodPost, "admin/reports/2/close", "").Code)

		open, err := client.Reports(t.Context(), moderation.ReportQuery{State: moderation.Open})
		require.NoError(t, err)
		require.Len(t, open, 1)
		chat := open[0].Chat
		require.Len(t, chat, cluster.RecentLines)
		require.Equal(t, []string{"line 2", "line 21", "0:01"}, []string{chat[0].Text, chat[len(chat)-1].Text, chat[0].Clock()})

		r.stop()
		r = start(t, store, Options{Data: data}, "retention: {report-chat: 1s, addresses: 1s}")
		r.until("a lowered time has reached what was stored before", func() bool {
			report, err := client.Report(t.Context(), 1)
			who, _, _ := client.Resolve(t.Context(), "ben")
			return err == nil && report.Reason == "rude" && len(report.Chat) == 0 && who == moderation.Account{Name: "ben"}
		})
	})
}

func TestABanByAPlayersAddressShowsItOnlyInTheListOfAddresses(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	r := start(t, embedded(t), Options{Data: data}, "")
	r.file(won(1, "old", "ben"))
	r.sight("old", "198.51.100.1", time.Now().Add(-31*24*time.Hour))
	require.Contains(t, r.order(http.StatusNotFound, `{"kind": "ban-address", "player": "old"}`), "not been seen lately")
	require.Contains(t, r.order(http.StatusNotFound, `{"kind": "ban-address", "player": "nobody"}`), "no such player")

	const ban = `{"kind": "ban-address", "player": "ben", "for": "7d"}`
	r.sight("ben", "::ffff:203.0.113.7", time.Now())
	require.NotContains(t, r.order(http.StatusOK, ban)+r.adminText("admin/actions"), "203.0.113.7")
	require.Contains(t, r.adminText("admin/address-bans"), `"203.0.113.7"`)
	require.Contains(t, r.adminText("admin/players/ben"), `"kind":"ban-address"`)
	require.NotContains(t, r.adminText("admin/players/ben"), "203.0.113.7")
	require.NotContains(t, r.adminText("admin/players/old"), `"ban"`)
	require.Contains(t, r.order(http.StatusConflict, `{"kind": "unban", "player": "ben"}`), "unban ben --address")
	r.order(http.StatusOK, `{"kind": "unban-address", "address": "203.0.113.7"}`)
	require.Empty(t, r.inForce().AddressBans)
	r.order(http.StatusOK, ban)
	r.order(http.StatusOK, `{"kind": "unban-address", "player": "ben"}`)
	require.Empty(t, r.inForce().AddressBans)
	log, err := os.ReadFile(filepath.Join(data, "archive", "moderation.jsonl"))
	require.NoError(t, err)
	require.NotContains(t, string(log), "203.0.113.7", "the log is kept for good")

	lobby, err := r.store.Registry.Join(t.Context(), cluster.NodeOptions{Role: cluster.Lobby})
	require.NoError(t, err)
	t.Cleanup(lobby.Close)
	for i := range 9 {
		name := fmt.Sprint("pupil", i)
		r.sight(name, "203.0.113.7", time.Now())
		_, err := lobby.Arrive(t.Context(), cluster.Guest{ID: idOf(name), Name: name})
		require.NoError(t, err)
	}
	require.Contains(t, r.order(http.StatusConflict, ban), "so many players")
}

func TestABackupHasWhatStaffKeepOfAPlayerAndAnErasureLeavesNoneOfIt(t *testing.T) {
	for _, storage := range []string{"sqlite", "yaml"} {
		t.Run(storage, func(t *testing.T) {
			t.Parallel()
			data := t.TempDir()
			r := start(t, embedded(t), Options{Data: data}, "stats: {storage-type: "+storage+"}")
			kept := []string{"203.0.113.7", "what-ben-said", "why-ben-was-warned"}
			r.sight("ben", kept[0], time.Now())
			r.say("ben", kept[1], time.Hour)
			r.order(http.StatusBadRequest, `{"kind": "warn", "player": "ben"}`)
			r.order(http.StatusOK, `{"kind": "warn", "player": "ben", "reason": "`+kept[2]+`"}`)
			r.order(http.StatusOK, `{"kind": "report", "player": "ben", "reason": "rude"}`)
			r.order(http.StatusOK, `{"kind": "ban-address", "player": "ben"}`)
			require.Len(t, r.inForce().Warnings, 1)
			unpacked, err := gzip.NewReader(r.admin(http.MethodGet, "admin/backup", "").Body)
			require.NoError(t, err)
			backup, err := io.ReadAll(unpacked)
			require.NoError(t, err)

			require.Equal(t, http.StatusOK, r.admin(http.MethodDelete, "admin/players/ben", "").Code)
			lines, err := r.store.Presence.KeptLines(t.Context(), idOf("ben"))
			require.NoError(t, err)
			require.Empty(t, lines)
			left := fmt.Append(nil, r.inForce(), r.adminText("admin/actions"), r.adminText("admin/reports"))
			require.NoError(t, filepath.WalkDir(data, func(path string, _ fs.DirEntry, _ error) error {
				file, _ := os.ReadFile(path) // A folder has no bytes.
				left = append(left, file...)
				return nil
			}))
			for _, text := range kept {
				require.True(t, bytes.Contains(backup, []byte(text)), "the backup lacks %s", text)
				require.False(t, bytes.Contains(left, []byte(text)), "%s is left", text)
			}
			require.Len(t, r.inForce().AddressBans, 1, "the ban of the account holds")
		})
	}
}
