package reload_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/reload"
)

// changedUntil collects what has changed until a path is among it.
func changedUntil(t *testing.T, w *reload.Watcher, path string) (all []string) {
	t.Helper()
	waitUntil(t, path+" is reported", func() bool {
		all = append(all, w.Changed()...)
		return slices.Contains(all, path)
	})
	return all
}

func TestEveryWayOfSavingIsReported(t *testing.T) {
	folder := t.TempDir()
	at := func(name string) string { return filepath.Join(folder, filepath.FromSlash(name)) }
	write(t, at("old/deep/a.txt"), nil)
	write(t, at(".git/index"), nil)
	w, err := reload.NewWatcher(folder)
	expect.NoError(t, err)
	defer w.Close()

	write(t, at(".git/index"), []byte("1"))
	write(t, at("old/deep/a.txt"), []byte("1"))
	if all := changedUntil(t, w, at("old/deep/a.txt")); len(all) != 1 {
		t.Errorf("one write gave %q", all)
	}
	for range 2 {
		write(t, at("old/deep/draft"), []byte("2"))
		expect.NoError(t, os.Rename(at("old/deep/draft"), at("old/deep/a.txt")))
		changedUntil(t, w, at("old/deep/a.txt"))
	}
	for range 2 {
		write(t, at("new/deep/b.txt"), []byte("3"))
		changedUntil(t, w, at("new/deep/b.txt"))
	}

	expect.NoError(t, os.Rename(at("old"), at("moved")))
	changedUntil(t, w, at("moved/deep/a.txt"))
	write(t, at("moved/deep/c.txt"), nil)
	changedUntil(t, w, at("moved/deep/c.txt"))
	expect.NoError(t, os.Remove(at("moved/deep/c.txt")))
	changedUntil(t, w, at("moved/deep/c.txt"))
}

func TestWhatIsNoFolderIsRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	write(t, file, nil)
	for _, path := range []string{file, file + "-missing"} {
		_, err := reload.NewWatcher(path)
		expect.Error(t, err, path)
	}
}
