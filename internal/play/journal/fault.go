package journal

import (
	"errors"
	"io"
)

// Fault is how a game failed in its last tick. The journal then ends with that
// tick's inputs. There is no state to hash, so the Fault stands in the hash's place.
type Fault uint64

// In a journal, the faults read "PANICKED" and "HUNG....".
const (
	NoFault  Fault = 0
	Panicked Fault = 0x50414e49434b4544
	Hung     Fault = 0x48554e472e2e2e2e
)

func (b batch) fault() Fault {
	if f := Fault(b.hash); f == Panicked || f == Hung {
		return f
	}
	return NoFault
}

// Fail ends the journal with the tick that the game did not finish. It calls none
// of the game's code, and nothing but Fail may be called afterwards.
func (r *Recorder) Fail(how Fault) {
	if r.stepping {
		r.endTick(nil) // A re-run makes this tick's decisions anew, in case the fault is in one.
	}
	if r.batch.ticks > 0 {
		r.endBatch(uint64(how))
	}
}

// Fault returns how the game failed in the tick after the last that [Journal.Ticks] counts.
func (j *Journal) Fault() Fault {
	if len(j.batches) == 0 {
		return NoFault
	}
	return j.batches[len(j.batches)-1].fault()
}

// StepFault plays the tick in which the game failed, once Step has returned
// io.EOF. If the game fails again, it returns [ErrCrashed], or never returns.
func (r *Rerun) StepFault() error {
	if !errors.Is(r.err, io.EOF) {
		return errors.New("the re-run has not reached the journal's end")
	}
	r.toFault = true
	_, err := r.step(nil)
	return err
}
