package app

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
)

// Main is the body of a game's main function. It makes a folder of that name in os.UserConfigDir, and calls run with its path.
//
// From then on the standard logger, and the report of a crash, write to log.txt in that folder as well as to stderr.
// If run returns an error or panics, Main logs that and exits with status 1.
// A Windows program that has no console first shows it in a message box.
func Main(name string, run func(folder string) error) {
	if !isFolderName(name) {
		panic(fmt.Sprintf(`app: Main: %q cannot name a folder on every system; give the game's name, without any of %s`, name, notInNames))
	}
	folder, err := makeFolder(name)
	if err != nil {
		fail(name, fmt.Errorf("cannot make a folder for saves: %w", err), "")
	}
	logFile, err := startLog(folder)
	if err != nil {
		fail(name, fmt.Errorf("cannot write the log: %w", err), "")
	}
	if err := runCatchingPanic(run, folder); err != nil {
		fail(name, err, "\n\nThe log is in "+logFile)
	}
}

// notInNames is what Windows forbids. It is refused everywhere, so that the mistake shows before the game ships.
const notInNames = `/\:*?"<>|`

func isFolderName(name string) bool {
	return strings.Trim(name, ". ") != "" && !strings.ContainsAny(name, notInNames)
}

func makeFolder(name string) (string, error) {
	parent, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(parent, name)
	return folder, os.MkdirAll(folder, 0o777)
}

func runCatchingPanic(run func(folder string) error, folder string) (err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = fmt.Errorf("panic: %v\n\n%s", recovered, debug.Stack())
		}
	}()
	return run(folder)
}

// fail ends the program. The box has only the error's first line, since a stack would not fit the screen.
func fail(name string, err error, footnote string) {
	log.Print(err)
	summary, _, _ := strings.Cut(err.Error(), "\n")
	alert(name, summary+footnote)
	os.Exit(1)
}
