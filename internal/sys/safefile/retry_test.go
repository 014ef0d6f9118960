package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestOnlyTransientErrorsAreRetriedAndOnlyForALimitedTime(t *testing.T) {
	busy := errors.New("busy")
	full := errors.New("full")
	for _, c := range []struct {
		failures     int
		cause, want  error
		wantedPauses time.Duration
	}{
		{0, busy, nil, 0},
		{3, busy, nil, 7 * time.Millisecond},
		{3, full, full, 0},
		{1000, busy, busy, 2 * time.Second},
	} {
		calls := 0
		rename := func() error {
			calls++
			if calls > c.failures {
				return nil
			}
			return &os.LinkError{Op: "rename", Err: c.cause}
		}
		var paused time.Duration
		err := retry(rename, []error{busy}, func(pause time.Duration) { paused += pause })
		expect.Same(t, errors.Unwrap(err), c.want)
		expect.Equal(t, paused, c.wantedPauses)
	}
}

func TestAReadOnlyFileIsRefusedAndStaysAsItWas(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "save")
	expect.NoError(t, os.WriteFile(path, []byte("old"), 0o444))
	err := Write(path, []byte("new"))
	expect.Error(t, err, path, "read-only", "make it writable")
	expect.Equal(t, errors.Is(err, fs.ErrPermission), true)
	after, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(folder)
	expect.Equal(t, string(after), "old")
	expect.Equal(t, len(entries), 1)
}
