package social

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	friendsPerPage = 10
	// friendsTimeout leaves room for the api to sync its disk.
	friendsTimeout = 8 * time.Second
)

var mayHaveFriends = permission.Define("friends.use", permission.Everyone, "/friend")

func (s Service[P]) friendCommands() (all []command.Command[P]) {
	type say = friendMessages
	add := func(usage string, run func(context.Context, *command.Call[P]) error, pick func(say) text.Template) {
		c := handle(mayHaveFriends, usage, nil, run)
		c.Help = func(cfg *config.Config) text.Template { return pick(friendsKey.In(cfg)) }
		c.Aliases, c.Suggest, c.Hidden = []string{"f", "friends"}, s.suggestPlayers, usage == "friend"
		c.Background, c.Yields, c.Timeout = true, true, friendsTimeout
		all = append(all, c)
	}
	add("friend", s.listFriends, func(m say) text.Template { return m.HelpList })
	add("friend list [page]", s.listFriends, func(m say) text.Template { return m.HelpList })
	add("friend add <player>", askFriend[P], func(m say) text.Template { return m.HelpAdd })
	add("friend accept [player]", answerFriend[P](cluster.AcceptFriend), func(m say) text.Template { return m.HelpAccept })
	add("friend deny [player]", answerFriend[P](cluster.DropFriend), func(m say) text.Template { return m.HelpDeny })
	add("friend remove <player>", removeFriend[P], func(m say) text.Template { return m.HelpRemove })
	add("friend requests", listRequests[P], func(m say) text.Template { return m.HelpRequests })
	return all
}

func askFriend[P Player](ctx context.Context, c *command.Call[P]) error {
	name := c.Arg("player")
	if _, muted := c.Player.Vet(c.Config, ""); len(muted) > 0 {
		c.Reply(muted)
		return nil
	}
	for _, ignored := range c.Player.Visit().Ignored() {
		if strings.EqualFold(ignored.Name, name) {
			return cluster.Refusal{Cause: cluster.ErrIgnoring.Cause, Player: ignored.Name}
		}
	}
	return changeFriend(ctx, c, cluster.AskFriend, cluster.Contact{Account: cluster.Account{Name: name}})
}

// answerFriend answers the named player's request, or the latest.
func answerFriend[P Player](do cluster.FriendChange) func(context.Context, *command.Call[P]) error {
	return func(ctx context.Context, c *command.Call[P]) error {
		asking, err := contactsNamed(ctx, c, cluster.Incoming)
		if len(asking) == 0 {
			return cmp.Or[error](err, cluster.ErrNotAsked)
		}
		return changeFriend(ctx, c, do, slices.MaxFunc(asking, func(a, b cluster.Whereabouts) int { return cmp.Compare(a.Expires, b.Expires) }).Contact)
	}
}

func removeFriend[P Player](ctx context.Context, c *command.Call[P]) error {
	found, err := contactsNamed(ctx, c, cluster.Friends, cluster.Outgoing, cluster.Incoming)
	if len(found) == 0 {
		return cmp.Or[error](err, cluster.Refusal{Cause: cluster.ErrNotFriends.Cause, Player: c.Arg("player")})
	}
	return changeFriend(ctx, c, cluster.DropFriend, found[0].Contact)
}

// contactsNamed returns the caller's contacts that have one of some bonds and, if the call names a player, that name.
func contactsNamed[P Player](ctx context.Context, c *command.Call[P], bonds ...cluster.Bond) ([]cluster.Whereabouts, error) {
	all, err := c.Player.Visit().Contacts(ctx)
	slices.SortFunc(all, func(a, b cluster.Whereabouts) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return slices.DeleteFunc(all, func(w cluster.Whereabouts) bool {
		return !slices.Contains(bonds, w.Bond) || c.Arg("player") != "" && !strings.EqualFold(w.Name, c.Arg("player"))
	}), err
}

func changeFriend[P Player](ctx context.Context, c *command.Call[P], do cluster.FriendChange, was cluster.Contact) error {
	now, err := c.Player.Visit().ChangeFriends(ctx, cluster.FriendRequest{Do: do, Other: was.Account, Limits: friendLimitsKey.In(c.Config)})
	if err != nil {
		return err
	}
	say := friendsKey.In(c.Config)
	line := map[cluster.Bond]text.Template{cluster.Friends: say.NowFriends, cluster.Outgoing: say.Sent}[now.Bond]
	if do == cluster.DropFriend {
		line = map[cluster.Bond]text.Template{cluster.Friends: say.Removed, cluster.Outgoing: say.Withdrawn, cluster.Incoming: say.Denied}[was.Bond]
	}
	c.Reply(line.With("player", now.Name))
	return nil
}

func listRequests[P Player](ctx context.Context, c *command.Call[P]) error {
	open, err := contactsNamed(ctx, c, cluster.Incoming, cluster.Outgoing)
	say := friendsKey.In(c.Config)
	for _, w := range open {
		if w.Bond == cluster.Outgoing {
			c.Reply(text.Join(say.Outgoing.With("player", w.Name), say.WithdrawButton.With().Clickable("/friend remove "+w.Name)))
		}
	}
	for _, w := range open {
		if w.Bond == cluster.Incoming {
			c.Reply(text.Join(say.Incoming.With("player", w.Name), say.answerButtons(w.Name)))
		}
	}
	if len(open) == 0 && err == nil {
		c.Reply(say.NoRequests.With())
	}
	return err
}

func (s Service[P]) listFriends(ctx context.Context, c *command.Call[P]) error {
	all, err := contactsNamed(ctx, c, cluster.Friends, cluster.Incoming)
	if err != nil {
		return err
	}
	only := func(keep func(cluster.Whereabouts) bool) []cluster.Whereabouts {
		return slices.DeleteFunc(slices.Clone(all), func(w cluster.Whereabouts) bool { return w.Bond != cluster.Friends || !keep(w) })
	}
	online := only(func(w cluster.Whereabouts) bool { return w.Online })
	friends, say := slices.Concat(online, only(func(w cluster.Whereabouts) bool { return !w.Online })), friendsKey.In(c.Config)
	if pages := slices.Collect(slices.Chunk(friends, friendsPerPage)); len(pages) == 0 {
		c.Reply(say.Empty.With())
	} else {
		page, _ := strconv.Atoi(c.Arg("page")) // What is no page gives the nearest.
		page = min(max(page, 1), len(pages))
		c.Reply(say.List.With("online", len(online), "count", len(friends)))
		for _, w := range pages[page-1] {
			c.Reply(s.friendLine(say, w, c.Player.Visit().Player()))
		}
		if page < len(pages) {
			c.Reply(say.NextPage.With("page", page+1, "pages", len(pages)).Clickable(fmt.Sprint("/friend list ", page+1)))
		}
	}
	if waiting := len(all) - len(friends); waiting > 0 {
		c.Reply(say.waiting(waiting))
	}
	return nil
}

// friendLine says where a friend is, with the buttons that would work for the reader.
func (s Service[P]) friendLine(say friendMessages, w cluster.Whereabouts, reader cluster.Player) text.Text {
	where := say.InLobby
	switch {
	case !w.Online:
		return say.Offline.With("player", w.Name)
	case w.Visiting != "":
		where = say.Visiting
	case w.Private:
		where = say.InPrivate
	case w.Watching:
		where = say.Watching
	case w.InMatch:
		where = say.Playing
	case w.Queue != "":
		where = say.InQueue
	}
	line := where.With("player", w.Name, "game", s.Games.Games().Title(w.Queue), "server", w.Visiting)
	if reader.Party == nil || !slices.ContainsFunc(reader.Party.Members, func(m cluster.Member) bool { return m.ID == w.ID }) {
		line = text.Join(line, say.inviteButton(w.Name))
	}
	if w.InMatch && !w.Private && !w.Foreign && reader.Match == "" && reader.Visiting == "" {
		line = text.Join(line, say.WatchButton.With().Clickable("/spectate "+w.Name))
	}
	return line
}
