//go:build !unix

package cli

// openFileLimit knows of none, since Windows has no such limit on sockets.
func openFileLimit() (files uint64, known bool) { return 0, false }
