package engine

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheSimulationNamesNoPacket(t *testing.T) {
	names := []string{"Packet", "Outgoing", "Meta"}
	for _, source := range sources(t, "../wire/mc") {
		for _, found := range regexp.MustCompile(`func \((?:\w+ )?\*(\w+)\) encode\(`).FindAllStringSubmatch(source, -1) {
			names = append(names, found[1])
		}
	}
	require.Contains(t, names, "BlockUpdate")
	packet := regexp.MustCompile(`\bmc\.(` + strings.Join(names, "|") + `)\b`)
	for file, source := range sources(t, ".") {
		require.Empty(t, packet.FindAllString(source, -1), "%s must tell package view what happened, and leave the packet to it", file)
	}
}

// sources returns the text of a package's files, by name, but for its tests.
func sources(t *testing.T, dir string) map[string]string {
	files, err := filepath.Glob(filepath.Join(dir, "*.go"))
	require.NoError(t, err)
	texts := map[string]string{}
	for _, file := range files {
		if !strings.HasSuffix(file, "_test.go") {
			source, err := os.ReadFile(file)
			require.NoError(t, err)
			texts[file] = string(source)
		}
	}
	return texts
}
