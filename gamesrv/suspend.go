package gamesrv

// keepable reports whether the match is to be left to the network's next start.
func (t *table) keepable() bool {
	return closed(t.shard.suspend) && !t.ended && !t.record.Exhibition && recoveryKey.In(t.shard.env.Config()).Enabled
}

// suspend stops the match between two ticks, and reports false if it cannot be
// kept. Its players stay until the shard aborts, so that the proxy can tell them
// why they leave, and the match never sees them drop.
func (t *table) suspend() bool {
	if !t.keepable() {
		return false
	}
	if t.runner.Flush(); t.version == "" { // Its journal was cut short.
		return false
	}
	journaled := release{saved: make(chan struct{})} // The clerk appends the journal before it saves a release.
	t.tell(func() { t.releases = append(t.releases, journaled) })
	for _, step := range []<-chan struct{}{journaled.saved, t.shard.abort} {
		select {
		case <-step:
		case <-t.fenced:
		case <-t.shard.life.Done():
		}
	}
	return t.leaveToNextStart()
}

// leaveToNextStart gives the match up, and reports whether it could. The clerk
// then finds that it is fenced.
func (t *table) leaveToNextStart() bool {
	err := t.shard.store.Suspend(t.shard.life, t.record)
	if err != nil {
		t.log.Warn("cannot keep the match for the next start", "error", err)
	}
	return err == nil
}
