package harness

// ConfigFile returns the path of the config that every process of the network reads.
func (n *Network) ConfigFile() string { return n.config }
