package api

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

func TestAPlayersStandingHasWhatIsInForceAtOnce(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	r.populate()
	standingAfter := func(name, action string) (item playerStandingItem) {
		require.Equal(t, http.StatusOK, r.admin(http.MethodPost, "admin/actions", action).Code)
		w := r.admin(http.MethodGet, "admin/players/"+name, "")
		require.Equal(t, http.StatusOK, w.Code, w.Body.String())
		require.NoError(t, json.Unmarshal(w.Body.Bytes(), &item))
		return item
	}
	ana := playerStandingItem{Player: moderation.Account{Name: "ana", ID: idOf("ana")}, Online: true}
	require.Equal(t, ana, standingAfter("ANA", `{"kind": "maintenance-on"}`), "maintenance is no ban")
	require.Equal(t, "spam", standingAfter("ana", `{"kind": "mute", "player": "ana", "reason": "spam"}`).Mute.Reason)
	require.Equal(t, ana, standingAfter(idOf("ana").String(), `{"kind": "unmute", "player": "ana"}`))
	require.True(t, standingAfter("ana", `{"kind": "admin-add", "player": "ana"}`).Staff)

	stranger := standingAfter("stranger", `{"kind": "ban", "player": "stranger", "for": "1d"}`)
	require.False(t, stranger.Online)
	require.NotZero(t, stranger.Ban.Until)
	require.Equal(t, http.StatusBadRequest, r.admin(http.MethodGet, "admin/players/not,a,name", "").Code)
}
