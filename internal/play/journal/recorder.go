package journal

import "github.com/roundhouse-mc/roundhouse/internal/play/match"

// BatchTicks is the most ticks in a batch. Appending batches is most of what Redis
// does for a match, so they are long. One must still reach Redis every second.
const BatchTicks = 16

// Recorder steps a match, and writes down what it was given.
type Recorder struct {
	match.Runner
	format  byte
	decider match.Decider // nil if the format has no decisions
	roster  *roster
	write   func(frame []byte)

	batch    batch
	scratch  codec
	stepping bool // a tick's inputs are in the batch, and its decisions are not
	ended    bool
}

// Record starts a match, and its journal. write is called for each frame, the
// header's at once, and may keep it. Like the rules' Start, Record may panic; the
// header is written all the same, so that a re-run panics too.
func (b *Rulebook) Record(setup match.Setup, write func(frame []byte)) *Recorder {
	h := b.header(setup)
	var c codec
	h.code(&c)
	defer write(appendFrame(append([]byte(magic), formatVersion), c.data))
	runner := b.mode(setup).Start(h.Setup)
	return &Recorder{Runner: runner, format: formatVersion, decider: decider(formatVersion, runner), roster: newRoster(setup.Seats), write: write}
}

// Step steps the match. A tick that has events ends its batch, so the journal
// is never behind what the host has been told. The one with the result is the last.
func (r *Recorder) Step(inputs []match.Input) []match.Event {
	if r.ended {
		return r.Runner.Step(inputs)
	}
	kept := 0 // The inputs go first, in case the game does not survive them.
	r.scratch.data = r.scratch.data[:0]
	for _, in := range inputs {
		if r.roster.write(&r.scratch, in) {
			kept++
		}
	}
	c := codec{data: r.batch.inputs}
	c.count(kept)
	r.batch.inputs = append(c.data, r.scratch.data...)
	r.batch.ticks++
	r.stepping = r.decider != nil
	events := r.Runner.Step(inputs)
	if r.stepping {
		r.endTick(r.decider.Decided())
	}
	if r.batch.ticks == BatchTicks || len(events) > 0 {
		r.Flush()
	}
	for _, event := range events {
		if _, ok := event.(match.Ended); ok {
			r.ended = true
		}
	}
	return events
}

func (r *Recorder) endTick(decided []byte) {
	c := codec{data: r.batch.inputs}
	c.blob(&decided)
	r.batch.inputs, r.stepping = c.data, false
}

// Flush writes the ticks that are in no frame yet.
func (r *Recorder) Flush() {
	if r.batch.ticks > 0 {
		r.endBatch(hashFor(r.format, r.Runner))
	}
}

func (r *Recorder) endBatch(hash uint64) {
	b, c := &r.batch, &r.scratch
	b.hash, c.data = hash, c.data[:0]
	b.code(c)
	c.bytes(b.inputs)
	const framing = 9 // the length and the checksum
	r.write(appendFrame(make([]byte, 0, len(c.data)+framing), c.data))
	*b = batch{after: b.after + b.ticks, inputs: b.inputs[:0]}
}
