package engine

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestAnEnchantmentIsListedAsInertExactlyIfNoCodeReadsIt(t *testing.T) {
	files := sources(t, ".")
	delete(files, "inert.go")
	code := strings.Join(slices.AppendSeq(slices.Collect(maps.Values(files)), maps.Values(sources(t, "inventory"))), "")
	for kind := enchant.AquaAffinity; kind <= enchant.WindBurst; kind++ {
		read := regexp.MustCompile(`(?i)\benchant\.` + strings.ReplaceAll(kind.String(), "_", "") + `\b`).MatchString(code)
		require.NotEqual(t, read, slices.Contains(inertEnchantments, kind), "%s: change inertEnchantments", kind)
	}
}

func TestEachInertItemExistsAndHasNoBehaviourOfItsOwn(t *testing.T) {
	for _, row := range inertItems {
		for name := range strings.FieldsSeq(row.names) {
			found := false
			for kind := item.Air + 1; !strings.HasPrefix(kind.String(), "invalid"); kind++ {
				if namedIn(name, kind) {
					found = true
					use, _ := behaviourOf[usable](itemBehaviours, kind)
					require.Contains(t, []usable{nil, foodItem{}, wearable{}}, use, "%s works now: take it off inertItems", kind)
				}
			}
			require.True(t, found, "no item is called %s", name)
		}
	}
}
