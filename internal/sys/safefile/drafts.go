package safefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	// draftSuffix ends the name of a draft: the temporary file that is written and then renamed.
	draftSuffix = ".facet-draft"
	// abandonedAfter is the age from which a draft must be one that a crash left behind, whoever wrote it.
	abandonedAfter = 10 * time.Minute
)

// hostPrefix starts the names of this machine's drafts. A shared folder may have another machine's,
// whose process ids mean nothing here.
func hostPrefix() string {
	host, _ := os.Hostname()
	return fmt.Sprintf(".%08x-", crc32.ChecksumIEEE([]byte(host)))
}

func newDraftName() string {
	return hostPrefix() + strconv.Itoa(os.Getpid()) + "-" + rand.Text() + draftSuffix
}

// clearAbandoned removes the drafts that nobody is writing any more.
func clearAbandoned(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), draftSuffix) {
			continue
		}
		if writerHasEnded(entry.Name()) || isOld(entry) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

func isOld(draft fs.DirEntry) bool {
	info, err := draft.Info()
	return err == nil && time.Since(info.ModTime()) > abandonedAfter
}

// writerHasEnded reports whether a draft's name has the id of a process on this machine that is not running.
func writerHasEnded(draft string) bool {
	rest, local := strings.CutPrefix(draft, hostPrefix())
	number, _, _ := strings.Cut(rest, "-")
	id, err := strconv.Atoi(number)
	if !local || err != nil || id == os.Getpid() {
		return false
	}
	writer, err := os.FindProcess(id)
	if err != nil {
		return true // On Windows, FindProcess fails for a process that has ended.
	}
	defer writer.Release()
	err = writer.Signal(syscall.Signal(0)) // Signal 0 is not delivered, and only asks whether the process exists.
	return errors.Is(err, os.ErrProcessDone)
}
