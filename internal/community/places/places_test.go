package places

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestAnAddressIsReadAsOwnersTypeIt(t *testing.T) {
	for typed, want := range map[string]string{
		"127.0.0.1:25570": "127.0.0.1:25570", `" smp.internal:1 "`: "smp.internal:1", "survival": "survival:25565",
		`"[::1]:25570"`: "[::1]:25570", `"::1"`: "[::1]:25565",
	} {
		cfg, err := config.Parse("config.yml", []byte("servers:\n  smp:\n    address: "+typed), Sections...)
		require.NoError(t, err, typed)
		require.Equal(t, []Place{{Name: "smp", Title: "smp", Address: want, Icon: item.GrassBlock}}, List(cfg, nil))
	}
}

func TestABadServerIsRefusedWithItsLineAndCause(t *testing.T) {
	for entry, cause := range map[string]string{
		"smp: {title: SMP}":                   "it needs an address",
		"smp: {address: 25570}":               "is not a host and a port",
		"smp: {address: 'host:0'}":            "is not a host and a port",
		"smp: {address: 'host:70000'}":        "is not a host and a port",
		"smp: {address: 'tcp://host:25570'}":  "is not a host and a port",
		"smp: {address: host, icon: gras}":    "gras",
		"smp: {adress: host}":                 "adress",
		"My World: {address: host}":           "lower-case letters",
		"lobby: {address: '127.0.0.1:25570'}": "the network's own lobbies",
		"try-1: {address: '127.0.0.1:25570'}": "the network's own lobbies",
	} {
		_, err := config.Parse("config.yml", []byte("servers:\n  "+entry), Sections...)
		require.ErrorContains(t, err, cause, entry)
		require.ErrorContains(t, err, "config.yml:2", entry)
	}
}

func TestASignSaysHowItsServerStands(t *testing.T) {
	for want, status := range map[string]cluster.PlaceStatus{
		"Offline":                      {},
		"3 online":                     {Up: true, Players: 3, Protocols: []int32{775}},
		"Full (21/20)":                 {Up: true, Players: 21, Max: 20, Protocols: []int32{775}},
		"Needs Minecraft Paper &c1.20": {Up: true, Version: "Paper &c1.20"},
	} {
		require.Equal(t, "Survival\n"+want+"\nClick to visit", Place{Title: "Survival", PlaceStatus: status}.Sign(nil).String())
	}
	require.Equal(t, "1.21.4–1.21.5, 1.21.11", Place{PlaceStatus: cluster.PlaceStatus{Protocols: []int32{769, 770, 774}}}.releases())
}
