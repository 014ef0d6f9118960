package app

import (
	"log"
	"os"
	"path/filepath"
	"runtime/debug"
)

// startLog sends the standard logger and crashes to a new file, and returns its path.
func startLog(folder string) (string, error) {
	path := filepath.Join(folder, "log.txt")
	// A player often starts the game again before reporting a crash, so one older log is kept.
	// Windows refuses the rename while another copy of the game runs, and then both add to one file.
	_ = os.Rename(path, filepath.Join(folder, "previous-log.txt"))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return "", err
	}
	log.SetOutput(fileAndStderr{file})
	return path, debug.SetCrashOutput(file, debug.CrashOptions{})
}

// fileAndStderr writes to both. An io.MultiWriter would stop at a missing console or a full disk.
type fileAndStderr struct{ file *os.File }

func (w fileAndStderr) Write(text []byte) (int, error) {
	written, err := w.file.Write(text)
	_, _ = os.Stderr.Write(text)
	return written, err
}
