package sulphurcube

import "github.com/roundhouse-mc/roundhouse/pkg/mc/text"

// flash shows a line on everyone's action bar. The cube changes hands too often for chat.
func (r *round) flash(line text.Text) {
	for _, p := range r.Players() {
		p.ActionBar(line)
	}
}

func (r *round) announceMilestone() {
	if r.AnnounceEvery == 0 {
		return
	}
	if reached := r.SideScore(r.carrier) / r.AnnounceEvery * r.AnnounceEvery; reached > r.announced && reached < r.PointsToWin {
		r.announced = reached
		r.Announce(r.say.Milestone, "player", r.Label(r.carrier), "score", reached, "goal", r.PointsToWin)
	}
}
