package mc

import (
	"slices"
	"sync"
)

// The protocols, each named for its first release.
const (
	v1_21_4  = 769
	v1_21_5  = 770
	v1_21_6  = 771
	v1_21_7  = 772
	v1_21_9  = 773
	v1_21_11 = 774
	v26_1    = 775
	v26_2    = 776
	v26_3    = 777
)

// Version is a protocol that this package speaks. There is one value for each,
// so pointers can be compared.
type Version struct {
	Protocol int32
	// Releases are the game's releases that use the protocol, oldest first.
	Releases []string

	load       sync.Once
	loaded     *ids
	registries [2]frameCache // without and with the core pack
}

var versions = []*Version{
	{Protocol: v1_21_4, Releases: []string{"1.21.4"}},
	{Protocol: v1_21_5, Releases: []string{"1.21.5"}},
	{Protocol: v1_21_6, Releases: []string{"1.21.6"}},
	{Protocol: v1_21_7, Releases: []string{"1.21.7", "1.21.8"}},
	{Protocol: v1_21_9, Releases: []string{"1.21.9", "1.21.10"}},
	{Protocol: v1_21_11, Releases: []string{"1.21.11"}},
	{Protocol: v26_1, Releases: []string{"26.1", "26.1.1", "26.1.2"}},
	{Protocol: v26_2, Releases: []string{"26.2"}},
	{Protocol: v26_3, Releases: []string{"26.3"}},
}

// Versions returns every version that this package speaks, oldest first.
func Versions() []*Version { return slices.Clone(versions) }

// VersionFor returns the version with a protocol number, or nil.
func VersionFor(protocol int32) *Version {
	for _, v := range versions {
		if v.Protocol == protocol {
			return v
		}
	}
	return nil
}

// VersionRange names the supported releases for a player: "1.21.4 to 26.3".
func VersionRange() string {
	newest := versions[len(versions)-1].Releases
	return versions[0].Name() + " to " + newest[len(newest)-1]
}

// Name returns the first release that used the protocol.
func (v *Version) Name() string { return v.Releases[0] }

// String returns Name.
func (v *Version) String() string { return v.Name() }

func (v *Version) since(protocol int32) bool { return v.Protocol >= protocol }
