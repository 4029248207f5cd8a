package mc

// The NBT tag types that this package writes.
const (
	tagEnd       = 0
	tagByte      = 1
	tagInt       = 3
	tagFloat     = 5
	tagString    = 8
	tagList      = 9
	tagCompound  = 10
	tagLongArray = 12
)

// compound writes the fields of an NBT compound, until end is called. It writes
// straight into the packet, since text is encoded in every tick.
type compound struct{ w *Writer }

// compound starts the nameless root that packets carry.
func (w *Writer) compound() compound {
	w.Byte(tagCompound)
	return compound{w}
}

func (c compound) field(tag byte, name string) *Writer {
	c.w.Byte(tag)
	c.w.JavaString(name)
	return c.w
}

func (c compound) bool(name string, b bool)      { c.field(tagByte, name).Bool(b) }
func (c compound) int(name string, n int)        { c.field(tagInt, name).Int32(int32(n)) }
func (c compound) float(name string, f float64)  { c.field(tagFloat, name).Float32(f) }
func (c compound) string(name, s string)         { c.field(tagString, name).JavaString(s) }
func (c compound) compound(name string) compound { return compound{c.field(tagCompound, name)} }
func (c compound) end()                          { c.w.Byte(tagEnd) }

// list starts a list of n values, which follow without tags or names.
func (c compound) list(name string, tag byte, n int) {
	c.field(tagList, name).Byte(tag)
	c.w.Int32(int32(n))
}
