package lobby

import (
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// showPerks gives a player the flight, the prefix and the colour that their groups have.
func (h *hubWorld) showPerks(p *player) {
	rights := p.rights.Load()
	if p.body == nil || rights == p.shownRights {
		return
	}
	p.shownRights = rights
	p.body.AllowFlight(rights.Has(permission.Fly))
	var listed text.Text // nil leaves the name as it is
	prefix, color := rights.Look()
	if prefix != "" || color != 0 {
		listed = chat.StyleOf(rights).Name(h.lobby.env.Config(), p.Profile().Name)
	}
	if !listed.Equal(p.listed) {
		p.listed = listed
		p.body.View.SetListName(listed)
	}
	if _, named := color.Named(); !named { // A name above a head has only the 16 colours.
		color = 0
	}
	p.body.View.SetTeamColor(color)
}
