package game

import (
	"fmt"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// Suggest ends the error of a Validate method about an unknown name. It offers
// the name that was most likely meant, or else lists them all.
func Suggest(unknown string, names []string) string {
	switch name, alike := config.Nearest(unknown, names); {
	case len(names) == 0:
		return "there are none"
	case alike:
		return fmt.Sprintf("did you mean %q?", name)
	}
	return "use one of " + strings.Join(names, ", ")
}
