package mc

import "github.com/google/uuid"

// The client's limits on a profile.
const (
	maxName          = 16
	maxProperties    = 16
	maxPropertyName  = 64
	maxPropertyProof = 1024
)

// Profile is who a player is.
type Profile struct {
	ID         uuid.UUID
	Name       string
	Properties []Property
}

// Property is a fact that the session server states about a player, such as
// the skin. Signature may be empty.
type Property struct{ Name, Value, Signature string }

// Check returns an error if a client would refuse the profile.
func (p Profile) Check() error {
	var w Writer
	w.profile(p)
	r := NewReader(w.buf)
	r.profile()
	return r.Done()
}

func (w *Writer) profile(p Profile) {
	w.UUID(p.ID)
	w.String(clip(p.Name, maxName))
	w.Count(len(p.Properties))
	for _, property := range p.Properties {
		w.String(property.Name)
		w.String(property.Value)
		w.Bool(property.Signature != "")
		if property.Signature != "" {
			w.String(property.Signature)
		}
	}
}

func (r *Reader) profile() Profile {
	p := Profile{ID: r.UUID(), Name: r.String(maxName)}
	for range r.Count("the number of properties", maxProperties) {
		property := Property{Name: r.String(maxPropertyName), Value: r.String(MaxString)}
		if r.Bool() {
			property.Signature = r.String(maxPropertyProof)
		}
		p.Properties = append(p.Properties, property)
	}
	return p
}

// clip shortens s to limit characters, counted as Java counts them.
func clip(s string, limit int) string {
	for i, c := range s {
		if limit -= UTF16Len(string(c)); limit < 0 {
			return s[:i]
		}
	}
	return s
}
