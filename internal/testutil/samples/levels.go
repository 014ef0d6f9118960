package samples

import (
	"os"
	"path/filepath"
	"testing"
)

// Level returns where a public level or their expected.json is. Without FACET_LEVEL_SAMPLES it skips the test.
func Level(t testing.TB, name string) string {
	t.Helper()
	return inFolder(t, "FACET_LEVEL_SAMPLES", "public levels", name)
}

// KitPiece returns where a piece of the public dungeon kit is. Without FACET_KIT_SAMPLES it skips the test.
func KitPiece(t testing.TB, name string) string {
	t.Helper()
	return inFolder(t, "FACET_KIT_SAMPLES", "the public dungeon kit", name)
}

func inFolder(t testing.TB, variable, what, name string) string {
	t.Helper()
	folder := os.Getenv(variable)
	if folder == "" {
		t.Skipf("set %s to the folder of %s to run this test", variable, what)
	}
	return filepath.Join(folder, filepath.FromSlash(name))
}
