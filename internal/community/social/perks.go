package social

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

type perkSettings struct {
	PartySize int           `doc:"Most players in a party whose leader has the permission party.larger." min:"2" max:"100"`
	HeadStart time.Duration `doc:"A player with the permission queue.priority goes ahead of all who have waited less than this. Rated queues have no priority." max:"24h"`
}

var perksKey = config.Define("perks", perkSettings{PartySize: 48, HeadStart: 10 * time.Minute})

func (s Service[P]) hasPerk(cfg *config.Config, who cluster.Account, perk permission.Permission) bool {
	p := permission.Player{Name: who.Name, ID: who.ID}
	if s.Granted != nil {
		p.Granted = s.Granted(who.Name, who.ID)
	}
	return permission.OfAccount(cfg, p).Has(perk)
}

// partySize returns the most players in a party that a player leads.
func (s Service[P]) partySize(cfg *config.Config, leader P) int {
	most := settingsKey.In(cfg).MaxSize
	if s.hasPerk(cfg, leader.Visit().Account(), permission.LargerParty) {
		return max(most, perksKey.In(cfg).PartySize)
	}
	return most
}

// withPerks gives a ticket what the groups of a player and their party earn it.
func (s Service[P]) withPerks(cfg *config.Config, p P, t cluster.Ticket) cluster.Ticket {
	members := []cluster.Member{{Account: p.Visit().Account()}}
	if party := p.Visit().Player().Party; party != nil {
		members = party.Members
	}
	queue, _ := s.Games.Games().Queue(t.Game)
	for _, m := range members {
		if s.hasPerk(cfg, m.Account, permission.VoteTwice) {
			t.ExtraVotes++
		}
		if !queue.Rated && s.hasPerk(cfg, m.Account, permission.Priority) {
			t.HeadStart = perksKey.In(cfg).HeadStart.Milliseconds()
		}
	}
	return t
}
