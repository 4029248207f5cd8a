package testenv

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
)

// Chromium returns the path of the browser that playwright-core drives:
// ROUNDHOUSE_TEST_CHROMIUM, or else chromium on PATH.
func Chromium(t testing.TB) string {
	t.Helper()
	if _, err := os.Stat(filepath.Join(Node(t), "node_modules", "playwright-core")); err != nil {
		missing(t, "playwright-core is not installed (run npm ci in test/)")
	}
	return Need(t, cmp.Or(os.Getenv("ROUNDHOUSE_TEST_CHROMIUM"), "chromium"))
}
