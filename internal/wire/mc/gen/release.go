package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// release is what Mojang's data generator says about one protocol.
type release struct {
	Protocol int32    `json:"protocol_version"`
	Releases []string `json:"releases"`

	dir        string
	packets    map[string][]string // by "state/direction", in order of id
	registries map[string][]string // static and synchronised, in order of id
	ids        map[string]map[string]int
	synced     []string
	tags       map[string]map[string][]int // by registry, then tag
	blocks     map[string]*blockReport
	states     int
}

type numbered map[string]struct {
	ID int `json:"protocol_id"`
}

func (n numbered) names() []string {
	names := make([]string, len(n))
	for name, e := range n {
		names[e.ID] = short(name)
	}
	return names
}

func short(name string) string { return strings.TrimPrefix(name, "minecraft:") }

func readJSON(into any, parts ...string) error {
	file := filepath.Join(parts...)
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

func loadReleases(src sources) ([]*release, error) {
	dirs, err := os.ReadDir(src.vanilla)
	if err != nil {
		return nil, err
	}
	var all []*release
	for _, d := range dirs {
		if !d.IsDir() {
			continue
		}
		r := &release{dir: filepath.Join(src.vanilla, d.Name())}
		if err := r.load(src.packets); err != nil {
			return nil, fmt.Errorf("release %s: %w", d.Name(), err)
		}
		all = append(all, r)
	}
	slices.SortFunc(all, func(a, b *release) int { return cmp.Compare(a.Protocol, b.Protocol) })
	return all, nil
}

func (r *release) load(packets map[int32]string) error {
	stand, isStandIn := standIns[filepath.Base(r.dir)]
	if isStandIn {
		r.Protocol, r.Releases = stand.protocol, stand.releases
		if packets[r.Protocol] == "" {
			return fmt.Errorf("a snapshot's packet ids are not the release's: pass -packets %d=FILE", r.Protocol)
		}
	} else if err := readJSON(r, r.dir, "version.json"); err != nil {
		return err
	}
	if err := r.loadPackets(cmp.Or(packets[r.Protocol], filepath.Join(r.dir, "reports", "packets.json"))); err != nil {
		return err
	}
	if err := r.loadRegistries(stand.synced); err != nil {
		return err
	}
	if err := r.loadTags(); err != nil {
		return err
	}
	return errors.Join(r.addTags(stand.tags), r.loadBlocks())
}

func (r *release) loadPackets(file string) error {
	var report map[string]map[string]numbered
	if err := readJSON(&report, file); err != nil {
		return err
	}
	r.packets = map[string][]string{}
	for state, directions := range report {
		for direction, packets := range directions {
			r.packets[state+"/"+direction] = packets.names()
		}
	}
	return nil
}

// loadRegistries reads the static registries from their report. Each folder of
// the data pack is a synchronised one, whose ids are the order that we send.
func (r *release) loadRegistries(extra map[string][]string) error {
	var report map[string]struct{ Entries numbered }
	if err := readJSON(&report, r.dir, "reports", "registries.json"); err != nil {
		return err
	}
	r.registries = map[string][]string{}
	for name, registry := range report {
		r.registries[short(name)] = registry.Entries.names()
	}
	entries, err := jsonFiles(filepath.Join(r.dir, "data", "minecraft"))
	if err != nil {
		return err
	}
	synced := map[string][]string{}
	maps.Copy(synced, extra)
	for _, e := range entries {
		if registry, name := splitRegistry(e); registry != "tags" {
			synced[registry] = append(synced[registry], name)
		}
	}
	r.synced = slices.Sorted(maps.Keys(synced))
	for registry, names := range synced {
		r.registries[registry] = slices.Sorted(slices.Values(names))
	}
	r.ids = map[string]map[string]int{}
	for registry, names := range r.registries {
		r.ids[registry] = map[string]int{}
		for id, name := range names {
			r.ids[registry][name] = id
		}
	}
	return nil
}

// loadTags reads the tags of every registry that a client has, with nested
// tags replaced by their members.
func (r *release) loadTags() error {
	dir := filepath.Join(r.dir, "data", "minecraft", "tags")
	tags, err := jsonFiles(dir)
	if err != nil {
		return err
	}
	r.tags = map[string]map[string][]int{}
	for _, t := range tags {
		registry, name := splitRegistry(t)
		if r.ids[registry] == nil {
			continue
		}
		if r.tags[registry] == nil {
			r.tags[registry] = map[string][]int{}
		}
		if _, err := r.flatten(dir, registry, name); err != nil {
			return err
		}
	}
	return nil
}

func (r *release) flatten(dir, registry, tag string) ([]int, error) {
	if ids, ok := r.tags[registry][tag]; ok {
		return ids, nil
	}
	var file struct{ Values []string }
	if err := readJSON(&file, dir, registry, tag+".json"); err != nil {
		return nil, err
	}
	ids := []int{}
	for _, v := range file.Values {
		if nested, ok := strings.CutPrefix(v, "#"); ok {
			members, err := r.flatten(dir, registry, short(nested))
			if err != nil {
				return nil, err
			}
			ids = append(ids, members...)
		} else if id, ok := r.ids[registry][short(v)]; ok {
			ids = append(ids, id)
		} else {
			return nil, fmt.Errorf("%s tag %s holds the unknown %s", registry, tag, v)
		}
	}
	// Vanilla keeps the first mention of each member, in order.
	seen := map[int]bool{}
	ids = slices.DeleteFunc(ids, func(id int) bool {
		again := seen[id]
		seen[id] = true
		return again
	})
	r.tags[registry][tag] = ids
	return ids, nil
}

// jsonFiles lists the JSON files under dir, without their extension.
func jsonFiles(dir string) ([]string, error) {
	var names []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(p string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(p, ".json"); ok {
			names = append(names, name)
		}
		return err
	})
	return names, err
}

func splitRegistry(file string) (registry, entry string) {
	registry, entry, _ = strings.Cut(file, "/")
	if registry == "worldgen" {
		sub, rest, _ := strings.Cut(entry, "/")
		return path.Join(registry, sub), rest
	}
	return registry, entry
}
