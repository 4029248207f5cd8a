package gamesrv

// keepable reports whether the match is to be left to the network's next start.
func (l *matchLoop) keepable() bool {
	return closed(l.shard.suspend) && !l.ended() && !l.record.Exhibition && recoveryKey.In(l.shard.env.Config()).Enabled
}

// suspend stops the match between two ticks, and reports false if it cannot be
// kept. Its players stay until the shard aborts, so that the proxy can tell them
// why they leave, and the match never sees them drop.
func (l *matchLoop) suspend() bool {
	if !l.keepable() {
		return false
	}
	if l.runner.Flush(); l.status.version == "" { // Its journal was cut short.
		return false
	}
	journaled := release{saved: make(chan struct{})} // The writer appends the journal before it saves a release.
	l.handle.addRelease(journaled)
	for _, step := range []<-chan struct{}{journaled.saved, l.shard.abort} {
		select {
		case <-step:
		case <-l.handle.fenced:
		case <-l.shard.life.Done():
		}
	}
	return l.leaveToNextStart()
}

// leaveToNextStart gives the match up, and reports whether it could. The writer
// then finds that it is fenced.
func (l *matchLoop) leaveToNextStart() bool {
	err := l.shard.store.Suspend(l.shard.life, l.record)
	if err != nil {
		l.log.Warn("cannot keep the match for the next start", "error", err)
	}
	return err == nil
}
