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
	draftSuffix = ".facet-draft"
	// abandonedAfter is the age from which a draft must be one that a crash left behind, whoever wrote it.
	abandonedAfter = 10 * time.Minute
)

// hostPrefix starts the names of this machine's drafts. In a shared folder, another's process ids mean nothing here.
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
		if strings.HasSuffix(entry.Name(), draftSuffix) && (writerHasEnded(entry.Name()) || isOld(entry)) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

func isOld(draft fs.DirEntry) bool {
	info, err := draft.Info()
	return err == nil && time.Since(info.ModTime()) > abandonedAfter
}

func writerHasEnded(draft string) bool {
	rest, local := strings.CutPrefix(draft, hostPrefix())
	number, _, _ := strings.Cut(rest, "-")
	id, err := strconv.Atoi(number)
	if !local || err != nil || id == os.Getpid() {
		return false
	}
	writer, err := os.FindProcess(id)
	if err != nil {
		return true // only Windows says so here
	}
	defer writer.Release()
	return errors.Is(writer.Signal(syscall.Signal(0)), os.ErrProcessDone) // signal 0 only asks
}
