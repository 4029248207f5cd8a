package game

import "github.com/roundhouse-mc/roundhouse/internal/base/config"

// Warning marks an error from a config's Validate method, or from [Spec.Check], as no reason to
// refuse the config. `roundhouse check` prints it, and each role logs it. Put it inside [At].
func Warning(err error) error { return config.Warning(err) }
