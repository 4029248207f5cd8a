package engine

// softBlock leaves a share of a fall's harm.
type softBlock struct{ harm float64 }

func (b softBlock) soften(height float64) (counts, harm float64) { return height, b.harm }
