// Package cluster is the only package that talks to Redis. Every change is one Lua
// script that is safe to repeat, and every lease and deadline is timed by Redis's
// clock. docs/redis.md lists the keys.
//
// [Open] returns a store for each subject, and each role takes those that it uses.
// A role that players connect to joins the [Registry] as a [Node], and holds a
// [Visit] for each connection. All may be used from any goroutine. A method that
// takes a context waits for Redis, so a tick must not call it.
package cluster

// Stores are the stores of one connection, which Close ends.
type Stores struct {
	*client
	Registry Registry
	Games    GameStore
	Presence PresenceStore
	Queues   QueueStore
	Matches  MatchStore
	Journals JournalStore
	Results  ResultStore
	Profiles ProfileStore
	Standing StandingStore
	Bus      Bus
}

// Registry lists the nodes that hold a lease.
type Registry struct{ *client }

// PresenceStore says where each player is.
type PresenceStore struct{ *client }

// QueueStore says how many wait for each game. A [Visit] queues, and its [Node] places.
type QueueStore struct{ *client }

// MatchStore holds the live matches, and who hosts each.
type MatchStore struct{ *client }

// JournalStore holds each match's journal, until the archive has it.
type JournalStore struct{ *client }

// ResultStore carries results to the archive, and round numbers from it.
type ResultStore struct{ *client }

// ProfileStore reads the archive's profiles, leaderboards and rounds, through their copies in Redis.
type ProfileStore struct{ *client }

// StandingStore holds the bans, mutes, whitelist and maintenance in force.
type StandingStore struct{ *client }

// Bus carries messages, orders and questions between processes.
type Bus struct{ *client }

func (s *client) stores() *Stores {
	return &Stores{s, Registry{s}, GameStore{s}, PresenceStore{s}, QueueStore{s}, MatchStore{s}, JournalStore{s}, ResultStore{s}, ProfileStore{s}, StandingStore{s}, Bus{s}}
}
