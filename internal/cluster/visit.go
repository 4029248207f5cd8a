package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
)

// Notice is something that a player in a lobby should be told.
type Notice string

// The notices.
const (
	// MatchLost says that their shard died, and that they are at the front of the queue.
	MatchLost Notice = "match-lost"
	// MatchMoving says that their match has a new shard, which will send for them.
	MatchMoving Notice = "match-moving"
	// MoveFailed says that they did not reach their seat in time, and hold nothing now.
	MoveFailed Notice = "move-failed"
	// PartyTooLarge says that their ticket was dropped because no match can hold it.
	PartyTooLarge Notice = "party-too-large"
	// PartyTooSmall says that their ticket for a private match was dropped: they
	// are fewer than the game needs, and bots are turned off.
	PartyTooSmall Notice = "party-too-small"
	// NoSuchTeam, TeamOverfull and PartyOneSided say that their ticket for a private match
	// was dropped, because the game cannot have the teams that they picked.
	NoSuchTeam    Notice = "no-such-team"
	TeamOverfull  Notice = "team-overfull"
	PartyOneSided Notice = "party-one-sided"
	// NoRoom says that there are players enough, but no shard has room. It comes once for a ticket.
	NoRoom Notice = "no-room"
	// NoRounds says that a match waits for the archive to number it. It comes once for a ticket.
	NoRounds Notice = "no-rounds"
)

// Guest is a player's connection, as a node needs it. Its functions are called
// on the node's goroutine and must not block; any may be nil.
type Guest struct {
	ID   uuid.UUID
	Name string
	// Protocol is that of the player's client, or 0 if it is not known.
	Protocol int32
	// LoggedIn is when the connection logged in. Give it if anything that may wait comes before Arrive.
	LoggedIn time.Time
	// Visiting names the server to visit that a proxy holds the player's presence for.
	Visiting string
	// Connect asks the proxy to move the player to a server. It is called again
	// every few seconds until they have moved or the move's deadline has passed.
	Connect func(server string)
	// Displaced says that the account has logged in again, and that this
	// connection must be kicked off the network.
	Displaced func()
	// Notify passes on a notice.
	Notify func(Notice)
	// Deliver passes on a note.
	Deliver func(Note)
}

// Claim is the seat that a player took by logging in to a shard.
type Claim struct {
	Match string
	Seat  Seat
	// Moved is how long the player was on the way.
	Moved time.Duration
}

// Visit is one connection's stay on a lobby, a shard or a server to visit. The newest visit of an
// account is the one that counts.
type Visit struct {
	node  *Node
	guest Guest
	conn  string
	claim Claim
	began time.Time

	// Only the node's goroutine uses these, once Arrive has returned.
	announced bool      // Redis has heard of the login
	since     int64     // when, by its clock; 0 until Redis has said
	ticket    *Ticket   // to put back if Redis loses it
	replaced  time.Time // when another connection was first seen to hold the account
	holder    string    // the server that that connection is on
	overdue   bool      // its grace is over, so the record is to be read once more
	confirmed bool      // and that read still found it
	kicked    bool
	told      string // the ticket and notice of the last wait that was explained
	reads     int    // of the player's record, that were acted on

	requesting sync.Mutex // held through a request, so that their numbers reach Redis in order
	requests   int

	mu      sync.Mutex
	player  Player
	ignored []Account // replaced, never changed
	sentTo  string    // until the move is off
	target  string    // of the last move
	sentAt  time.Time
	leaving bool
}

// Arrive makes a connection that is logging in the account's one connection.
// Call Leave when it closes.
//
// On a shard it claims the player's seat, or returns [ErrNoSeat] and changes
// nothing. Elsewhere it fails only with [ErrNameTaken]: if Redis is unreachable,
// it hears later.
func (n *Node) Arrive(ctx context.Context, g Guest) (*Visit, error) {
	v := &Visit{node: n, guest: g, conn: randomID(8), began: cmp.Or(g.LoggedIn, time.Now()), player: Player{ID: g.ID, Name: g.Name, Server: n.id}}
	n.mu.Lock()
	n.open[v.conn] = true
	n.mu.Unlock()
	how := asLogin
	if n.o.Role != Shard && time.Since(v.began) > n.store.timing.beat {
		how = asRestored // The proxy may have taken the player elsewhere meanwhile.
	}
	reply, err := n.claim(ctx, v, how)
	v.announced = err == nil
	if n.o.Role == Shard && err == nil && len(reply) < 3 {
		err = ErrNoSeat
	}
	if errors.Is(err, ErrNoSeat) || errors.Is(err, ErrNameTaken) {
		n.mu.Lock()
		delete(n.open, v.conn)
		n.mu.Unlock()
		return nil, err
	}
	if n.o.Role == Shard {
		if err == nil {
			v.claim = Claim{Match: reply[0], Moved: time.Duration(atoi(reply[1])) * time.Millisecond}
			err = json.Unmarshal([]byte(reply[2]), &v.claim.Seat)
		}
		if err != nil {
			v.Leave() // The script may have run though its reply was lost.
			return nil, fmt.Errorf("claiming the seat of %s: %w", g.Name, err)
		}
	}
	n.mu.Lock()
	n.visits[g.ID] = append(n.visits[g.ID], v)
	n.mu.Unlock()
	n.touch(g.ID)
	return v, nil
}

// Account returns whose visit it is.
func (v *Visit) Account() Account { return Account{ID: v.guest.ID, Name: v.guest.Name} }

// Claim returns the seat that a visit to a shard took.
func (v *Visit) Claim() Claim { return v.claim }

// Player returns what the node last read of the player. It does not wait for Redis.
func (v *Visit) Player() Player {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.player
}

// Leave ends the visit, without waiting for Redis. A seat is kept for a rejoin.
// A ticket is given up, unless the node is draining or the player has moved on.
func (v *Visit) Leave() {
	v.mu.Lock()
	again := v.leaving
	v.leaving = true
	v.mu.Unlock()
	if again {
		return
	}
	n, id := v.node, v.guest.ID
	n.mu.Lock()
	if n.visits[id] = slices.DeleteFunc(n.visits[id], func(o *Visit) bool { return o == v }); len(n.visits[id]) == 0 {
		delete(n.visits, id)
	}
	delete(n.open, v.conn)
	n.departures = append(n.departures, departure{id, v.conn, n.isDraining()})
	n.mu.Unlock()
	n.work.raise()
}

// Connect asks the proxy to move the player to a server. Use it rather than the
// connection's own, so that the arrival there is not taken for a second login.
func (v *Visit) Connect(server string) {
	v.mu.Lock()
	v.sentTo, v.target, v.sentAt = server, server, time.Now()
	v.mu.Unlock()
	if v.guest.Connect != nil {
		v.guest.Connect(server)
	}
}

// update acts on the player's record.
func (v *Visit) update(ctx context.Context, r playerRecord) error {
	switch {
	case r.Conn == v.conn:
		v.since = r.Since
		v.holdAccount()
	case v.kicked:
		return nil
	case r.Conn == "" || !v.announced || r.Since < v.since: // An older login is back only if Redis lost this one.
		return v.restore(ctx, r)
	default:
		if v.replaced.IsZero() {
			v.replaced = time.Now()
		}
		v.holder, v.confirmed = r.Server, v.overdue
		v.ticket, r.Player, r.Ignored = nil, Player{ID: v.guest.ID, Name: v.guest.Name}, v.Ignored()
	}
	if r.Seat != Moving { // A match that is only just placed can be lost with Redis too.
		v.ticket = r.Ticket
	}
	v.mu.Lock()
	v.player, v.ignored = r.Player, r.Ignored
	v.mu.Unlock()
	v.reads++
	for _, note := range r.Notes {
		if v.guest.Deliver != nil {
			v.guest.Deliver(note)
		}
	}
	if r.Notice != "" {
		v.notify(r.Notice)
	}
	return nil
}

// holdAccount notes that Redis has this connection as the account's one.
func (v *Visit) holdAccount() {
	v.announced, v.replaced, v.overdue, v.confirmed = true, time.Time{}, false, false
}

// restore puts back what Redis lacks of the player. If the visit ends
// meanwhile, its departure follows on this same goroutine.
func (v *Visit) restore(ctx context.Context, r playerRecord) error {
	n := v.node
	if err := errors.Join(v.restoreParty(ctx), v.restoreIgnored(ctx)); err != nil {
		return err
	}
	// A login that Redis hears of late counts from when it happened: the player
	// may since have fallen to another server, over a link that still seems open here.
	if _, err := n.claim(ctx, v, asRestored); errors.Is(err, ErrNameTaken) {
		if v.kicked = true; v.guest.Displaced != nil {
			v.guest.Displaced()
		}
		return nil
	} else if err != nil {
		return err
	}
	v.holdAccount()
	if v.ticket != nil && r.Ticket == nil && r.Match == "" {
		if err := n.store.restoreTicket(ctx, v.guest.ID, *v.ticket); err != nil {
			return err
		}
	}
	n.touch(v.guest.ID)
	return nil
}

// failedSwitchMoves is how long a server may take to give up a silent connection, in times that a move may take.
const failedSwitchMoves = 3

// steer sends the player to their seat, or off the network, when that is due.
// It returns the game that they are queued for.
func (v *Visit) steer(now time.Time) (game string) {
	t := v.node.store.timing
	v.mu.Lock()
	p, sentTo, target, sentAt, leaving := v.player, v.sentTo, v.target, v.sentAt, v.leaving
	v.mu.Unlock()
	switch {
	case leaving || v.kicked:
	case !v.replaced.IsZero():
		// A switch of servers looks like a second login until the proxy closes
		// the old link, and a kick would hit the player on the new one.
		grace := t.beat
		switch {
		case v.holder == target && v.replaced.Sub(sentAt) < t.move:
			// A switch that fails half-way leaves the player here, and the account with the
			// other server until that one's lease or its link to the proxy has timed out.
			grace = failedSwitchMoves * t.move
		case now.Sub(sentAt) < t.move:
			grace = t.lease
		}
		if now.Sub(v.replaced) >= grace {
			v.displace()
		}
	case v.guest.Visiting != "":
		// Their party has queued, and waits for them.
		if (p.Ticket != nil || p.Seat == Moving) && now.Sub(sentAt) >= t.retry {
			v.Connect(AnyLobby)
		}
	case v.node.o.Role != Lobby:
	case p.Seat == Moving && p.Shard != "":
		if p.Shard != sentTo || now.Sub(sentAt) >= t.retry {
			v.Connect(p.Shard)
		}
	default:
		v.mu.Lock()
		v.sentTo = "" // The next seat is sent for at once, even on the same shard.
		v.mu.Unlock()
		if p.Ticket != nil {
			return p.Ticket.Game
		}
	}
	return ""
}

// displace kicks the player, once a new read has found the other connection still there.
// That may have been a dead one whose login came late, and nothing says when it has gone.
func (v *Visit) displace() {
	if !v.overdue {
		v.overdue = true
		v.node.touch(v.guest.ID)
	} else if v.kicked = v.confirmed; v.kicked && v.guest.Displaced != nil {
		v.node.log.Info("disconnecting a player whose account has a newer connection", "player", v.guest.Name, "server", v.holder)
		v.guest.Displaced()
	}
}

func (v *Visit) notify(n Notice) {
	if v.guest.Notify != nil {
		v.guest.Notify(n)
	}
}

// explain tells the player why their ticket waits, once.
func (v *Visit) explain(why Notice) {
	if v.ticket != nil && v.told != v.ticket.ID+string(why) {
		v.told = v.ticket.ID + string(why)
		v.notify(why)
	}
}
