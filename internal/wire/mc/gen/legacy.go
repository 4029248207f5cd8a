package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
)

// legacy lists the block that each numeric id and data value of 1.12 became in 1.13.
func (g *generator) legacy(pkg string) error {
	var table struct{ Blocks map[string]string }
	if err := readJSON(&table, filepath.Join(pkg, "minecraft-data", "data", "pc", "common"), "legacy.json"); err != nil {
		return fmt.Errorf("minecraft-data: %w", err)
	}
	var lines bytes.Buffer
	for n := range 256 * 16 {
		if state, ok := table.Blocks[fmt.Sprintf("%d:%d", n/16, n%16)]; ok {
			fmt.Fprintf(&lines, "%d %d %s\n", n/16, n%16, strings.TrimPrefix(state, "minecraft:"))
		}
	}
	g.out["internal/maps/foreign/legacy.txt"] = lines.Bytes()
	return nil
}
