package luckperms_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cli/luckperms"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

var now = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

func sample(t testing.TB) (plain, zipped []byte) {
	plain, err := os.ReadFile("testdata/export.json")
	require.NoError(t, err)
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, err = w.Write(plain)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return plain, buf.Bytes()
}

func TestAnExportGivesGroupsThatTheConfigTakesAndTheirMembers(t *testing.T) {
	plain, zipped := sample(t)
	for _, file := range [][]byte{plain, zipped, append([]byte("\ufeff"), plain...)} {
		e, err := luckperms.Read(file)
		require.NoError(t, err)
		cfg, err := config.Parse("c.yml", []byte(e.Config()), permission.Sections...)
		require.NoError(t, err, e.Config())
		owner := permission.GroupsIn(cfg).Rights("owner")
		prefix, color := owner.Look()
		require.Equal(t, "[V.I.P] ", prefix.With().String())
		require.Equal(t, text.Yellow, color)
		require.True(t, owner.Has(permission.Fly))
		require.False(t, owner.Staff(), "neither * nor a power on one server comes along by itself")
		require.Contains(t, e.Config(), "add admins to inherits")

		members, skipped := e.Memberships(now)
		require.Equal(t, "[{ana owner 0001-01-01 00:00:00 +0000 UTC} {ben vip 2100-01-01 00:00:00 +0000 UTC}]", fmt.Sprint(members))
		require.Len(t, skipped, 3)
	}
}

func TestAnotherFileIsRefusedWithItsCause(t *testing.T) {
	_, zipped := sample(t)
	for file, cause := range map[string]string{string(zipped[:100]): "cut short", "[]": "/lp export", "{}": "no groups and no users", "": "/lp export"} {
		_, err := luckperms.Read([]byte(file))
		require.ErrorContains(t, err, cause)
	}
}

func FuzzRead(f *testing.F) {
	plain, zipped := sample(f)
	f.Add(plain)
	f.Add(zipped)
	f.Fuzz(func(t *testing.T, file []byte) {
		if e, err := luckperms.Read(file); err == nil {
			e.Config()
			members, _ := e.Memberships(now)
			for _, m := range members {
				require.True(t, m.Player.Plausible())
			}
		}
	})
}
