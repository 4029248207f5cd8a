package harness

import (
	"encoding/json"

	"github.com/stretchr/testify/require"
)

// StartCtl starts `roundhouse ctl` against the network's api, with its token.
func (n *Network) StartCtl(args ...string) *Process {
	n.t.Helper()
	return Start(n.t, []string{"ROUNDHOUSE_API=" + n.API.HTTP, "ROUNDHOUSE_ADMIN_TOKEN=" + AdminToken}, append([]string{"ctl"}, args...)...)
}

// Ctl runs a command that must succeed, and returns what it printed.
func (n *Network) Ctl(args ...string) string {
	n.t.Helper()
	p := n.StartCtl(args...)
	require.Zero(n.t, p.Wait(), p.Output())
	return p.Output()
}

// CtlFails runs a command that must fail, and returns what it printed.
func (n *Network) CtlFails(args ...string) string {
	n.t.Helper()
	p := n.StartCtl(args...)
	require.Positive(n.t, p.Wait(), p.Output())
	return p.Output()
}

// CtlJSON runs a command with --json, and decodes its answer.
func CtlJSON[T any](n *Network, args ...string) (answer T) {
	n.t.Helper()
	out := n.Ctl(append(args, "--json")...)
	require.NoError(n.t, json.Unmarshal([]byte(out), &answer), out)
	return answer
}
