package config

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
)

type doubtful struct{ Size int }

func (d doubtful) Validate() error {
	if d.Size > 9 {
		return At("size", Warning(errors.New("that is large")))
	}
	return nil
}

func TestWarningHasItsLineAndRefusesNothing(t *testing.T) {
	key := Define("box", doubtful{})
	cfg, err := Parse("c.yml", []byte("box:\n  size: 10\n"), key)
	require.NoError(t, err)
	require.Equal(t, 10, key.In(cfg).Size)

	late := Warning(errors.New("it does not fit"))
	require.NoError(t, cfg.Explain(key, late))
	require.EqualError(t, cfg.Explain(key, errors.Join(late, errors.New("no"))), "c.yml:1: box: no")
	require.EqualError(t, cfg.Warnings(), "c.yml:1: box: it does not fit\nc.yml:2: box.size: that is large")
	require.NoError(t, (*Config)(nil).Explain(key, late))
}
