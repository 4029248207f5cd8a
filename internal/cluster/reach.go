package cluster

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"
)

// Probes is what a proxy has found out about its links to the lobbies and shards.
type Probes struct {
	// Results holds "" for each server that the proxy reaches, and the reason for
	// each that it has given up on. A server that it is not yet sure of is left out.
	Results map[string]string `json:"results,omitempty"`
	// Connected says that some server has answered throughout the time that it takes
	// to give up on one. Without that the fault is likelier the proxy's own, so its
	// failures count against no server that is in use.
	Connected bool `json:"connected"`
}

// FailedLink is a server that one proxy cannot reach.
type FailedLink struct {
	Proxy, Server   string
	Address, Reason string
}

// luaReach decides from the proxies' probes whether a server may be given players.
// A server runs it for itself, in its beat. So it never applies to one that is dead
// or hung, whose lease runs out in its place. It needs luaRules and luaDisown.
const luaReach = `
-- Whether a proxy holds a lease that does not probe, and so may reach any server.
local function unprobing()
	for _, id in ipairs(call('ZRANGEBYSCORE', key('leases'), now(), '+inf')) do
		local n = call('HMGET', key('node', id), 'role', 'probes')
		if n[1] == 'proxy' and not n[2] then return true end
	end
end

-- Returns a server's state after the one that it was in, and whether some proxy
-- does not reach it. Unless steady, Redis may not have heard from every proxy yet.
local function reachability(id, was, steady)
	local reached, failed, missed, awaited = false, false, false, false
	for _, proxy in ipairs(call('SMEMBERS', key('probers'))) do
		local report = call('HGET', key('node', proxy), 'probes')
		if not report then
			call('SREM', key('probers'), proxy)
		elseif tonumber(call('ZSCORE', key('leases'), proxy) or 0) > now() then
			local probes = cjson.decode(report)
			local result = (probes.results or {})[id]
			if result == '' then reached = true else missed = true end
			if result and result ~= '' and (probes.connected or was == 'starting') then failed = true end
			-- A proxy that was killed keeps its lease for a while, but does not listen.
			if was == 'starting' and call('PUBLISH', key('to', proxy), '') > 0 then awaited = true end
		end
	end
	local state = was
	if reached or was == 'starting' and not awaited then
		state = 'ready'
	elseif failed and steady then
		state = 'unreachable'
	end
	if state ~= 'ready' and unprobing() then state = 'ready' end
	return state, missed
end

-- Makes orphans of the matches that a shard's players can no longer get to.
local function evict(shard)
	for _, id in ipairs(call('SMEMBERS', key('hosted', shard))) do
		local m = record('match', id)
		if m.game and not m.reported and m.state ~= 'FINISHED' and m.exhibition ~= 'true' then
			disown(id)
			local resumes = call('HEXISTS', key('node', shard), 'rules:' .. string.match(m.game, '^[^/]*')) == 1
			call('HSET', key('match', id), 'migrated', 'true', 'behind', 0, 'deadline', resumes and now() + ARGV[1] or 0)
			call('SREM', key('hosted', shard), id)
			call('SADD', key('orphans'), id)
			call('PUBLISH', key('to', shard), 'match ' .. id)
		end
	end
end
`

// steadyBeats is how many beats a server must have been in touch with Redis before
// it believes that no proxy reaches it. After an outage the first proxy to report
// may be the one with the bad link.
const steadyBeats = 3

// reachability is a node's part in finding out who reaches whom. Node.beating guards it.
type reachability struct {
	state          ServerState // of a server that is probed: Starting, Ready or Unreachable
	inTouch, heard time.Time   // the first and the last beat of the present unbroken run
}

// steady reports whether the node has been in touch for steadyBeats, up to now.
func (r *reachability) steady(t timing) bool {
	return time.Since(r.heard) <= t.lease/2 && r.heard.Sub(r.inTouch) >= steadyBeats*t.beat
}

// noteReachability takes in the outcome of a beat.
func (n *Node) noteReachability(state ServerState, leaseKept bool) {
	r := &n.reach
	if !leaseKept || time.Since(r.heard) > n.store.timing.lease/2 {
		r.inTouch = time.Now()
	}
	r.heard = time.Now()
	switch {
	case state == r.state:
	case state == Unreachable:
		n.log.Error("no proxy can reach this server, so it is given no players; check --advertise and the firewall", "address", n.o.Address)
	case r.state == Unreachable:
		n.log.Info("a proxy can reach this server again", "address", n.o.Address)
	}
	r.state = state
	n.mu.Lock()
	defer n.mu.Unlock()
	n.unreached = nil
	switch state {
	case Starting:
		n.unreached = fmt.Errorf("no proxy has reached %s yet", n.o.Address)
	case Unreachable:
		n.unreached = fmt.Errorf("no proxy can reach %s", n.o.Address)
	}
}

// ProbesChanged has a proxy's node report its Probes without waiting for the next beat.
func (n *Node) ProbesChanged() { n.beatDue.raise() }

// failedLinks lists the failures in each proxy's Probes, as JSON, by proxy and then by server.
func failedLinks(servers []Server, probes map[string]string) (links []FailedLink) {
	for _, proxy := range slices.Sorted(maps.Keys(probes)) {
		var p Probes
		if json.Unmarshal([]byte(probes[proxy]), &p) != nil {
			continue
		}
		for _, s := range servers {
			if reason := p.Results[s.ID]; reason != "" {
				links = append(links, FailedLink{Proxy: proxy, Server: s.ID, Address: s.Address, Reason: reason})
			}
		}
	}
	return links
}
