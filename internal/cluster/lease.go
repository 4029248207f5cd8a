package cluster

import (
	"context"
	"errors"
	"time"
)

// Takes or renews a lease. ARGV: lease in ms, id, role, address, state,
// capacity; for a server that is probed its last reachability, and 1 if it is steady;
// for a proxy its Probes; then further fields and values of its record.
// Writes leases, node:<id>, probers, expired and room, and orphans if a shard is unreachable.
// Returns {how the lease stood: 0 held, 1 missing, 2 expired; 1 if a sweep is due; its reachability;
// the ms until the first lease runs out; the time}.
var beatScript = newScript(luaRules + luaDisown + luaReach + `
local id, state, node = ARGV[3], ARGV[6], key('node', ARGV[3])
call('ZADD', key('leases'), now() + ARGV[2], id)
local stood = 1 - call('EXISTS', node) + call('ZREM', key('expired'), id)
local reach, probes, missed = ARGV[8], ARGV[10], false
if reach ~= '' then
	reach, missed = reachability(id, reach, ARGV[9] == '1' and stood == 0)
	if state == 'ready' then state = reach end
end
local before = call('HMGET', node, 'state', 'probes')
if before[1] ~= state then call('PUBLISH', key('network'), id) end
call('DEL', node)
call('HSET', node, 'role', ARGV[4], 'address', ARGV[5], 'state', state, 'capacity', ARGV[7], 'beat', now())
for i = 11, #ARGV, 2 do call('HSET', node, ARGV[i], ARGV[i + 1]) end
if reach ~= '' then call('HSET', node, 'probed', 'true', 'missed', tostring(missed)) end
if reach == 'unreachable' then evict(id) end
if probes ~= '' then
	call('HSET', node, 'probes', probes)
	call('SADD', key('probers'), id)
	if before[2] ~= probes then call('PUBLISH', key('to', 'all'), 'probes') end
end
measure(id)
local due = call('ZCOUNT', key('leases'), '-inf', now()) + call('ZCOUNT', key('deadlines'), '-inf', now())
	+ call('ZCOUNT', key('expired'), '-inf', now()) + call('SCARD', key('orphans'))
	+ call('ZCOUNT', key('absent'), '-inf', now() - absence())
local first = call('ZRANGE', key('leases'), 0, 0, 'WITHSCORES')[2]
return {tostring(stood), tostring(math.min(due, 1)), reach, tostring(math.max(first - now(), 0)), string.format('%.0f', now())}
`)

const (
	leaseHeld = iota
	leaseMissing
	leaseExpired
)

// beat takes or renews the node's lease, and reports whether a sweep is due.
func (n *Node) beat(ctx context.Context) (due bool, err error) {
	// An older beat must not overtake the one that says "draining".
	n.beating.Lock()
	defer n.beating.Unlock()
	state, lease, capacity := Ready, n.store.timing.lease, n.o.Capacity
	var offered []any
	if n.o.Offer != nil {
		offer := n.o.Offer()
		state, lease, capacity, offered = offer.State, agentLeases*lease, offer.Capacity, offer.fields(n.store.timing)
	}
	if n.isDraining() {
		state = Draining
	}
	probes := ""
	if n.o.Probes != nil {
		probes = asJSON(n.o.Probes())
	}
	args := []any{
		lease.Milliseconds(), n.id, string(n.o.Role), n.o.Address, string(state), capacity,
		string(n.reach.state), n.reach.steady(n.store.timing), probes,
	}
	args = append(args, offered...)
	if n.o.Foreign {
		args = append(args, "foreign", "true")
	}
	if n.o.Places != nil {
		args = append(args, "places", asJSON(n.o.Places()))
	}
	if n.o.Games != nil {
		for game, arenas := range n.o.Games() {
			args = append(args, "game:"+game, asJSON(append([]string{}, arenas...)))
		}
	}
	if n.o.Resumes != nil {
		for game, version := range n.o.Resumes() {
			args = append(args, "rules:"+game, version)
		}
	}
	if n.o.JournalFormat > 0 {
		args = append(args, "journal-format", n.o.JournalFormat)
		for _, j := range n.store.journalServers {
			args = append(args, "journals:"+j.name, 1)
		}
	}
	if n.o.Playing != nil {
		for game, count := range n.o.Playing() {
			args = append(args, "playing:"+game, count)
		}
	}
	asked := time.Now()
	reply, err := n.store.transition(ctx, beatScript, args...).StringSlice()
	if err != nil {
		return false, err
	}
	stood := atoi(reply[0])
	n.clock.set(asked, int64(atoi(reply[4])))
	n.expiryIn.Store(int64(atoi(reply[3])))
	n.noteReachability(ServerState(reply[2]), stood == leaseHeld)
	if stood == leaseExpired {
		n.log.Warn("this node was silent past its lease; its matches and players were taken from it")
	}
	if stood != leaseHeld {
		n.resync()
	}
	return reply[1] == "1", nil
}

// keepLease beats until ctx ends, and sweeps up after other nodes.
//
// After an outage every lease looks expired, since nobody could renew one. So a
// node sweeps only once it has itself been in touch for a whole lease.
//
// It also beats just as a lease runs out. That puts it ahead of nodes of an older
// release, which would give a dead shard's match to one that cannot read its journal.
func (n *Node) keepLease(ctx context.Context) {
	t := n.store.timing
	ticker := time.NewTicker(t.beat)
	defer ticker.Stop()
	steadySince, last, stopping := time.Now(), time.Now(), n.stopping
	var expiry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-stopping:
			stopping = nil
		case <-n.beatDue:
		case <-expiry:
		case <-ticker.C:
		}
		due, err := n.beat(ctx)
		if ctx.Err() != nil {
			return
		}
		n.setHealth(err)
		expiry = nil
		if left := time.Duration(n.expiryIn.Load()) * time.Millisecond; err == nil && left > 0 && left <= t.beat {
			expiry = time.After(left)
		}
		if err != nil || time.Since(last) > t.lease/2 {
			steadySince = time.Now()
		}
		last = time.Now()
		if due && time.Since(steadySince) >= t.lease {
			if err := n.store.sweep(ctx, n.log); err != nil && ctx.Err() == nil {
				n.log.Warn("cannot clean up after other nodes", "error", err)
			}
		}
	}
}

func (n *Node) setHealth(err error) {
	n.mu.Lock()
	was := n.unreachable
	n.unreachable = err
	n.mu.Unlock()
	switch {
	case err != nil && was == nil:
		n.log.Warn("lost Redis; running matches go on", "error", err)
	case err == nil && was != nil:
		n.log.Info("Redis is back")
	}
}

// ErrDraining is why a node that takes no new work is not ready.
var ErrDraining = errors.New("draining")

// Ready returns nil while the node holds its lease, can be reached and takes new work.
func (n *Node) Ready() error {
	if n.isDraining() {
		return ErrDraining
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.unreachable != nil {
		return errors.New("cannot reach Redis")
	}
	return n.unreached
}

// Drain says that the node takes nothing new. Once it returns nil, no more
// matches are placed on a shard. After an error the next beat says so.
func (n *Node) Drain(ctx context.Context) error {
	n.draining.Store(true)
	_, err := n.beat(ctx)
	return err
}

func (n *Node) isDraining() bool {
	select {
	case <-n.stopping:
		return true
	default:
		return n.draining.Load()
	}
}
