package engine

// NameWorld sets the name by which clients know a world, before anyone is in
// it. It is no method, since games have no need of it.
func NameWorld(w *World, name string) { w.dimension.Name = "roundhouse:" + name }
