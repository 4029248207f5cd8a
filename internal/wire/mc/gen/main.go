// Command gen writes the tables of names and numbers under pkg/mc and
// internal/wire/mc/tables. Run it from the root of the module:
//
//	go run ./internal/wire/mc/gen -vanilla DIR -minecraft-data DIR -packets 777=FILE
//
// The -vanilla folder has a folder for each release, laid out as Mojang's data
// generator writes it (reports/ and data/), with a version.json that gives
// "protocol_version" and the "releases" that share it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	// canonical is the release whose ids the value packages use.
	canonical = "26.2"
	// measured is the newest release whose shapes, hardness and foods
	// minecraft-data has.
	measured = "26.1"
)

// sources says where the generator's inputs are.
type sources struct {
	vanilla       string
	minecraftData string
	packets       map[int32]string // reports that replace a release's own
}

func main() {
	src := sources{packets: map[int32]string{}}
	flag.StringVar(&src.vanilla, "vanilla", "", "`folder` with the output of Mojang's data generator for each release")
	flag.StringVar(&src.minecraftData, "minecraft-data", "", "`folder` of the npm package minecraft-data")
	flag.Func("packets", "`protocol=file`: a packets.json that replaces that protocol's own (repeatable)", func(s string) error {
		number, file, ok := strings.Cut(s, "=")
		protocol, err := strconv.ParseInt(number, 10, 32)
		if !ok || err != nil {
			return errors.New("want a protocol number, = and a file")
		}
		src.packets[int32(protocol)] = file
		return nil
	})
	root := flag.String("out", ".", "root `folder` of the module")
	flag.Parse()
	if src.vanilla == "" || src.minecraftData == "" {
		flag.Usage()
		os.Exit(2)
	}
	out, err := generate(src)
	if err == nil {
		err = out.write(*root)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "gen:", err)
		os.Exit(1)
	}
}

// generate returns every generated file. It writes nothing, so a failure
// leaves the tree as it was.
func generate(src sources) (files, error) {
	releases, err := loadReleases(src)
	if err != nil {
		return nil, err
	}
	g := &generator{out: files{}}
	for _, r := range releases {
		switch filepath.Base(r.dir) {
		case canonical:
			g.canon = r
		case measured:
			g.measured = r
		}
	}
	if g.canon == nil || g.measured == nil {
		return nil, fmt.Errorf("%s must have the folders %s and %s", src.vanilla, canonical, measured)
	}
	if g.facts, err = loadFacts(src.minecraftData); err != nil {
		return nil, err
	}
	return g.out, errors.Join(g.blocks(), g.items(), g.entities(), g.enums(), g.tables(releases), g.legacy(src.minecraftData))
}

// generator holds the inputs, and gathers the output.
type generator struct {
	canon, measured *release
	facts           *facts
	out             files
}
