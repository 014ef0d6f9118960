//go:build unix

package safefile

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestOldFileIsReplacedAndNeverWrittenTo(t *testing.T) {
	t.Chdir(t.TempDir())
	expect.NoError(t, os.WriteFile("save", []byte("old"), 0o600))
	expect.NoError(t, os.Symlink("save", "link"))
	expect.NoError(t, os.WriteFile(".x"+draftSuffix, nil, 0o600))
	expect.NoError(t, os.Chtimes(".x"+draftSuffix, time.Time{}, time.Now().Add(-time.Hour)))
	old, err := os.Open("save")
	expect.NoError(t, err)
	defer old.Close()

	expect.NoError(t, Write("link", []byte("new")))
	before, _ := io.ReadAll(old)
	after, _ := os.ReadFile("save")
	info, _ := os.Stat("save")
	names, _ := filepath.Glob("*")
	expect.Equal(t, string(before), "old")
	expect.Equal(t, string(after), "new")
	expect.Equal(t, info.Mode(), 0o600)
	expect.Equal(t, names, []string{"link", "save"})
	expect.Error(t, Write("no/save", nil), "write no/save: no such file")
}

func TestADraftGoesAtOnceIfItsWriterHasEnded(t *testing.T) {
	ended := exec.Command(os.Args[0], "-test.run=^$")
	expect.NoError(t, ended.Run())
	t.Chdir(t.TempDir())
	draft := func(prefix string, id int) string { return prefix + strconv.Itoa(id) + "-x" + draftSuffix }
	kept := []string{newDraftName(), draft(hostPrefix(), os.Getppid()), draft(".elsewhere-", ended.Process.Pid)}
	for _, name := range append(kept, draft(hostPrefix(), ended.Process.Pid)) {
		expect.NoError(t, os.WriteFile(name, nil, 0o600))
	}
	expect.NoError(t, Write("save", nil))
	names, _ := filepath.Glob("*" + draftSuffix)
	slices.Sort(kept)
	expect.Equal(t, names, kept)
}
