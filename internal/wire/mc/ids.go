package mc

import (
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc/tables"
)

// ids holds the numbers of one version, arranged for the encoder and decoder.
type ids struct {
	table    *tables.Table
	toClient [2]map[string]int32 // by State
	control  [2]ControlIDs
	actions  []actionDecoder // by packet id
	entries  map[registryEntry]int32
}

type registryEntry struct{ registry, name string }

// namedRegistries are those whose entries the encoder knows by name.
var namedRegistries = [...]string{
	"attribute", "command_argument_type", "data_component_type", "dimension_type", "menu", "world_clock",
}

// ids unpacks the version's table when its first player arrives.
func (v *Version) ids() *ids {
	v.load.Do(func() { v.loaded = newIDs(tables.For(v.Protocol)) })
	return v.loaded
}

func newIDs(t *tables.Table) *ids {
	n := &ids{table: t, entries: map[registryEntry]int32{}}
	for _, registry := range namedRegistries {
		for id, name := range t.Entries(registry) {
			n.entries[registryEntry{registry, name}] = int32(id)
		}
	}
	for state, names := range [...]struct{ state, leave, ack string }{
		Configuration: {"configuration", "finish_configuration", "finish_configuration"},
		Play:          {"play", "start_configuration", "configuration_acknowledged"},
	} {
		out, in := t.Packets(names.state, "clientbound"), t.Packets(names.state, "serverbound")
		n.toClient[state] = out
		c := &n.control[state]
		c.ToClient.KeepAlive, c.ToServer.KeepAlive = out["keep_alive"], in["keep_alive"]
		c.ToClient.Plugin, c.ToServer.Plugin = out["custom_payload"], in["custom_payload"]
		c.ToClient.Leave, c.ToServer.Leave = out[names.leave], in[names.ack]
		c.ToClient.Disconnect, c.ToServer.Settings = out["disconnect"], in["client_information"]
		c.ToClient.Bundle, c.ToClient.JoinGame = ifPresent(out, "bundle_delimiter"), ifPresent(out, "login")
		c.ToServer.Cookie = in["cookie_response"]
		c.ToClient.Chat, c.ToClient.KnownPacks = ifPresent(out, "system_chat"), ifPresent(out, "select_known_packs")
		c.ToServer.KnownPacks, c.ToServer.TickEnd = ifPresent(in, "select_known_packs"), ifPresent(in, "client_tick_end")
		c.ToClient.Registry, c.ToClient.Tags = ifPresent(out, "registry_data"), out["update_tags"]
		c.ToClient.Dialog, c.ToClient.Conduct = ifPresent(out, "show_dialog"), ifPresent(out, "code_of_conduct")
		c.ToClient.PackPush, c.ToServer.PackStatus = out["resource_pack_push"], in["resource_pack"]
		c.ToServer.Pong, c.ToServer.Command = in["pong"], ifPresent(in, "chat_command")
		c.ToServer.SignedCommand = ifPresent(in, "chat_command_signed")
	}
	in := t.Packets("play", "serverbound")
	n.actions = make([]actionDecoder, len(in))
	for name, id := range in {
		n.actions[id] = actionDecoders[name]
	}
	return n
}

func ifPresent(packets map[string]int32, name string) int32 {
	if id, ok := packets[name]; ok {
		return id
	}
	return -1
}

// entry writes the id of an entry, of one of namedRegistries, that must exist.
func (e *encoder) entry(registry, name string) {
	id, ok := e.v.ids().entries[registryEntry{registry, name}]
	if !ok {
		panic(fmt.Sprintf("mc: %s has no %s named %q", e.v, registry, name))
	}
	e.VarInt(id)
}
