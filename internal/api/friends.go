package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/friendship"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// friendshipKind is that of the record of a [friendship.Link]. Its Player is the one who asked.
const friendshipKind = "friendship"

func friendshipKey(a, b uuid.UUID) string {
	return min(a.String(), b.String()) + " " + max(a.String(), b.String())
}

func friendshipsOf(player uuid.UUID) archive.RecordQuery {
	return archive.RecordQuery{Kind: friendshipKind, Player: player}
}

func readLinks(records []archive.Record, err error) ([]friendship.Link, error) {
	links := make([]friendship.Link, len(records))
	for i, r := range records {
		links[i] = friendship.Link{Asker: cluster.Account(r.Player), Asked: cluster.Account(r.Other), Expires: r.Expires}
		if json.Unmarshal(r.Value, &links[i].State) != nil || links[i].Version != friendship.Version {
			return nil, fmt.Errorf("the friendship %q is not of version %d, which this build reads", r.Key, friendship.Version)
		}
	}
	return links, err
}

func putLink(tx *archive.RecordTx, l friendship.Link) error {
	value, _ := json.Marshal(l.State) // It always has an encoding.
	return tx.Put(archive.Record{
		Kind: friendshipKind, Key: friendshipKey(l.Asker.ID, l.Asked.ID),
		Player: archive.Account(l.Asker), Other: archive.Account(l.Asked), Expires: l.Expires, Value: value,
	})
}

// copyFriends is a part of copy. It comes after ignore lists and preferences, which decide who is told of a login.
func (s *settingsSyncer) copyFriends(ctx context.Context, players []uuid.UUID) error {
	lists := make(map[uuid.UUID][]cluster.Contact, len(players))
	for _, player := range players {
		links, err := readLinks(s.archive.Records(ctx, friendshipsOf(player)))
		if err != nil {
			return diskError{err}
		}
		lists[player] = nil
		for _, l := range links {
			if c := l.Contact(player); c.Bond != "" {
				lists[player] = append(lists[player], c)
			}
		}
		if len(links) > 0 {
			if err := s.followRename(ctx, player, links); err != nil {
				return err
			}
		}
	}
	return s.lease.PutFriends(ctx, lists)
}

// followRename gives the links of a player who is online the name that they have now.
func (s *settingsSyncer) followRename(ctx context.Context, player uuid.UUID, links []friendship.Link) error {
	now, err := s.store.Presence.Players(ctx, player)
	if err != nil || now[0].Server == "" {
		return err
	}
	rename := func(l *friendship.Link) bool {
		own := &l.Asker
		if own.ID != player {
			own = &l.Asked
		}
		was := own.Name
		own.Name = now[0].Name
		return was != own.Name
	}
	var others []uuid.UUID
	for _, l := range links {
		if rename(&l) {
			others = append(others, l.Contact(player).ID)
		}
	}
	if len(others) == 0 {
		return nil
	}
	err = s.archive.ChangeRecords(ctx, func(tx *archive.RecordTx) error {
		links, err := readLinks(tx.List(friendshipsOf(player)))
		for _, l := range links {
			if rename(&l) {
				err = errors.Join(err, putLink(tx, l))
			}
		}
		return err
	})
	s.note(func() {
		for _, other := range others {
			s.wanted[other] = true
		}
	})
	return onDisk(err)
}

// befriended lists both players of each friendship among some records.
func befriended(records []archive.Record) (players []uuid.UUID) {
	for _, r := range records {
		if r.Kind == friendshipKind {
			players = append(players, r.Player.ID, r.Other.ID)
		}
	}
	return players
}

// answerFriends replies on [cluster.FriendsTopic], or returns "" if this api cannot.
func (s *settingsSyncer) answerFriends(ctx context.Context, question string) string {
	var r cluster.FriendRequest
	if json.Unmarshal([]byte(question), &r) != nil {
		return ""
	}
	var a cluster.FriendAnswer
	var err error
	switch r.Do {
	case cluster.AskFriend, cluster.AcceptFriend, cluster.DropFriend:
		a.Contact, err = s.changeFriends(ctx, r)
	case cluster.CopyFriends:
		err = s.copy(ctx, []uuid.UUID{r.Player.ID})
	default:
		return ""
	}
	if err != nil && !errors.As(err, &a.Refusal) {
		s.log.Warn("cannot read or change a player's friends", "player", r.Player.Name, "error", err)
		return ""
	}
	answer, _ := json.Marshal(a) // It always has an encoding.
	return string(answer)
}

func (s *settingsSyncer) changeFriends(ctx context.Context, r cluster.FriendRequest) (c cluster.Contact, err error) {
	me, other := friendship.Side{Account: r.Player}, friendship.Side{Account: r.Other}
	if r.Do == cluster.AskFriend {
		if other, err = s.findStranger(ctx, r.Other.Name); err != nil {
			return c, err
		}
	}
	var d friendship.Decision
	err = s.archive.ChangeRecords(ctx, func(tx *archive.RecordTx) (err error) {
		for _, side := range []*friendship.Side{&me, &other} {
			if side.Links, err = readLinks(tx.List(friendshipsOf(side.ID))); err != nil {
				return err
			}
		}
		if d, err = friendship.Decide(r.Do, me, other, r.Limits, time.Now().UTC().Truncate(time.Millisecond)); err != nil {
			return err
		} else if d.Link != nil {
			return putLink(tx, *d.Link)
		}
		_, err = tx.Delete(friendshipKind, friendshipKey(me.ID, other.ID))
		return err
	})
	if err != nil {
		return c, err
	}
	if s.copy(ctx, []uuid.UUID{me.ID, other.ID}) != nil {
		s.note(func() { s.wanted[me.ID], s.wanted[other.ID] = true, true })
	} else if d.Note != "" {
		_ = s.lease.NoteFriend(ctx, other.ID, d.Note, me.Account) // The change is stored, and their list shows it.
	}
	if d.Link == nil {
		return cluster.Contact{Account: other.Account}, nil
	}
	return d.Link.Contact(me.ID), nil
}

// findStranger returns whoever has a name, if they are online, have played or were lately seen.
func (s *settingsSyncer) findStranger(ctx context.Context, name string) (friendship.Side, error) {
	who, _, err := moderation.NewClient(s.store).Resolve(ctx, name)
	if errors.Is(err, moderation.ErrName) || err == nil && (who.ID == uuid.Nil || who.Name == "") {
		err = cluster.Refusal{Cause: cluster.ErrNeverSeen.Cause, Player: name}
	}
	if err == nil {
		err = s.drain(ctx) // They may only just have changed their privacy.
	}
	if err != nil {
		return friendship.Side{}, err
	}
	chosen, err := s.archive.Preferences(ctx, who.ID)
	closed := chosen[cluster.PrivacyPrefix+string(cluster.Requests)] == string(cluster.Nobody)
	return friendship.Side{Account: cluster.Account{ID: who.ID, Name: who.Name}, Closed: closed}, err
}
