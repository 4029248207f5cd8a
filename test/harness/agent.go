package harness

import (
	"net"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// StartAgent adds an agent for the server at an address, which listens for it at httpAddr. The network needs a real Redis.
func (n *Network) StartAgent(server, httpAddr string) *Process {
	n.t.Helper()
	p := StartProgram(n.t, n.Program, nil, "agent", "--config", n.config, "--redis", n.Redis.URL, "--server", server, "--http", httpAddr)
	p.Addr, p.HTTP = server, httpAddr
	return p
}

// StartTag runs the Minestom example beside an agent, with rounds that end at the first tag.
func (n *Network) StartTag(agent *Process) *Process {
	n.t.Helper()
	host, port, err := net.SplitHostPort(agent.Addr)
	require.NoError(n.t, err)
	java := testenv.Java(n.t, "tag", "dev.roundhouse.tag.Tag", host, port)
	env := []string{"ROUNDHOUSE_SECRET=" + Secret, "ROUNDHOUSE_AGENT=" + agent.HTTP, "TAG_SECONDS=600", "TAG_PASSES=1"}
	return StartProgram(n.t, java.Path, env, append([]string{"-Dminestom.chunk-view-distance=2"}, java.Args[1:]...)...)
}
