package mc

// Stamp has a client answer with an Echo, once it has taken in all that came before.
type Stamp struct{ Tick int32 }

func (p *Stamp) encode(e *encoder) {
	e.begin("ping")
	e.Int32(p.Tick)
}
