package permission_test

import (
	"fmt"
	"math/rand/v2"
	"net/netip"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func parse(t *testing.T, yaml string) *config.Config {
	cfg, err := config.Parse("c.yml", []byte(yaml), permission.Sections...)
	require.NoError(t, err)
	return cfg
}

func TestWithoutGroupsEachHasWhatItsListGave(t *testing.T) {
	cfg := parse(t, "admins: [root]\nmoderators: [mo]")
	for _, d := range permission.Definitions() {
		has := func(name string) bool {
			return permission.OfAccount(cfg, permission.Player{Name: name}).Has(d.Permission)
		}
		require.Equal(t, d.Holders() == permission.Everyone, has("ana"), d)
		require.Equal(t, d.Holders() == permission.Everyone || d.Holders() == permission.Moderators, has("MO"), d)
		require.Equal(t, d.Holders() != permission.Perk, has("root"), d)
	}
}

func TestTheHeaviestGroupAndItsNarrowestRuleDecide(t *testing.T) {
	all := permission.GroupsIn(parse(t, `
groups:
  default: {permissions: [-party.private]}
  VIP: {prefix: "&a[VIP] ", color: green, inherits: default, permissions: [Party.*, -party.larger, lobby.fly]}
  mvp: {prefix: "&b[MVP] ", inherits: [vip], permissions: [party.larger]}
  grounded: {weight: 10, permissions: [-lobby.*]}
  moderators: {prefix: "[Mod] ", permissions: [chat.colors]}
`))
	require.False(t, all.Rights().Has(permission.PartyPrivate))
	require.True(t, all.Rights("admins").Has(permission.PartyPrivate))
	require.True(t, all.Rights("admins").Has(permission.ChatColors), "admins inherit moderators")
	require.True(t, all.Rights("vip").Has(permission.PartyPrivate))
	require.False(t, all.Rights("vip").Has(permission.LargerParty))
	require.True(t, all.Rights("vip", "mvp").Has(permission.LargerParty))
	require.False(t, all.Rights("mvp", "grounded").Has(permission.Fly))
	require.False(t, all.Rights("mvp").Staff())
	require.Equal(t, []string{"grounded", "mvp", "vip", "default"}, all.Rights("mvp", "gone", "grounded").Groups())
	require.Same(t, all.Rights("vip", "mvp"), all.Rights("mvp", "vip"))

	prefix, color := all.Rights("mvp", "grounded").Look()
	require.Equal(t, "[MVP] ", prefix.With().String())
	require.Equal(t, text.Green, color)
	prefix, _ = all.Rights("mvp", "moderators").Look()
	require.Equal(t, "[Mod] ", prefix.With().String())
}

func TestWhereAnyoneCanClaimANameStaffPowersNeedLoopback(t *testing.T) {
	cfg := parse(t, `groups: {vip: {prefix: V, permissions: [lobby.fly]}, helper: {prefix: H, weight: 1, permissions: ["*"]}}`)
	far, near := netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("::ffff:127.0.0.1")
	online := permission.Player{Name: "ana", ID: uuid.New(), Granted: []string{"vip", "helper", "admins"}}
	offline := online
	offline.ID = uuid.NewMD5(uuid.Nil, []byte("ana"))
	require.True(t, permission.OfConnection(cfg, online, far, false).Has(permission.Ban))
	require.True(t, permission.OfConnection(cfg, offline, near, true).Has(permission.Ban))
	for _, r := range []*permission.Rights{permission.OfConnection(cfg, offline, far, false), permission.OfConnection(cfg, online, far, true)} {
		for _, d := range permission.Definitions() {
			require.Equal(t, !d.ForStaff(), r.Has(d.Permission), d)
		}
		prefix, _ := r.Look()
		require.Equal(t, "V", prefix.With().String())
		require.False(t, r.Staff())
	}
}

func TestFaultsInGroupsAreNamedWithTheirLines(t *testing.T) {
	for groups, want := range map[string]string{
		"a: {inherits: [b]}\n  b: {inherits: [a]}": "c.yml:2: groups.a.inherits.0: a cycle: a inherits b, which inherits a",
		"moderators: {inherits: [admins]}":         "a cycle: moderators inherits admins, which inherits moderators",
		"a: {inherits: [a]}":                       "a cycle: a inherits a",
		"vip: {}\n  mvp: {inherits: [vpi]}":        `c.yml:3: groups.mvp.inherits.0: there is no group "vpi"; did you mean "vip"?`,
		"a: {permissions: [help, chat.colours]}":   `groups.a.permissions.1: there is no permission "chat.colours"; did you mean "chat.colors"?`,
		"a: {permissions: [-moderaton.*]}":         `did you mean "moderation.*"?`,
		"a: {permissions: [worldedit.wand]}":       "roundhouse permissions lists them",
		"a: {permissions: ['party.*.x']}":          "is not a permission",
		"a: {permissions: 'lobby.fly, help'}":      "is not a permission",
		"two words: {}":                            "cannot be a group's name",
		"VIP: {}\n  vip: {}":                       "the same group",
	} {
		_, err := config.Parse("c.yml", []byte("groups:\n  "+groups), permission.Sections...)
		require.ErrorContains(t, err, want)
	}
	require.ErrorContains(t, parse(t, `groups: {default: {permissions: ["*"]}}`).Warnings(), "powers of staff")
}

// randomRights draws groups whose rules speak of a few names in two families.
func randomRights(t *testing.T, rng *rand.Rand) *permission.Rights {
	stems := []string{"*", "kits.*", "kits.g.*", "kits.g.a", "kits.g.b", "kits.h.a", "groups.*", "groups.grant.*", "groups.grant.a", "groups.grant.b"}
	rule := func() string { return []string{"", "", "-"}[rng.IntN(3)] + stems[rng.IntN(len(stems))] }
	yaml := fmt.Sprintf("groups: {a: {permissions: [%q, %q]}, b: {inherits: [a], permissions: [%q, %q]}}", rule(), rule(), rule(), rule())
	return permission.GroupsIn(parse(t, yaml)).Rights("b")
}

func TestRulesForAndLacksAgreeWithHasOnEveryName(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		mine, theirs := randomRights(t, rng), randomRights(t, rng)
		inMatch := permission.Scoped(mine.RulesFor(permission.Kit.Of("g", "*")))
		_, lacks := mine.Lacks(theirs)
		for _, name := range []string{"a", "b", "c"} {
			require.Equal(t, mine.Has(permission.Kit.Of("g", name)), inMatch.Has(permission.Kit.Of("g", name)))
			require.False(t, inMatch.Has(permission.Kit.Of("h", name)))
			if grant := permission.GrantGroup.Of(name); theirs.Has(grant) && !mine.Has(grant) {
				require.True(t, lacks)
			}
		}
		_, lacks = mine.Lacks(mine)
		require.False(t, lacks)
	}
}

func FuzzRule(f *testing.F) {
	for _, seed := range []string{"*", "-party.*", "kits.a.b", "a..b", "-"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rule string) {
		if r := permission.Rule(rule); r.Validate() == nil && !r.Matches(permission.Ban) {
			require.False(t, permission.Scoped([]permission.Rule{r}).Has(permission.Ban))
		}
	})
}
