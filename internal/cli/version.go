package cli

import (
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

type versionCommand struct{}

func (versionCommand) Run(p *program) error {
	p.say("roundhouse %s (%s, %s/%s)", buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	p.say("Minecraft Java %s", mc.VersionRange())
	p.say("Games: %s", strings.Join(p.gameNames(), ", "))
	return nil
}

// version is set by the linker, for `make dist`.
var version string

// buildVersion is the release's version, or else the one that the go command
// gave the main module, from its tag or its commit.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}
