package app

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// gameVariable has the test's program run one of the games in place of the tests.
const gameVariable = "FACET_APP_TEST_GAME"

var games = map[string]func(folder string) error{
	"saves": func(folder string) error {
		log.Print("all is well")
		return os.WriteFile(filepath.Join(folder, "save"), []byte("level 2"), 0o666)
	},
	"fails":  func(string) error { return errors.New("no dragons") },
	"panics": func(string) error { panic("too many dragons") },
	"crashes": func(string) error {
		go func() { panic("a dragon on another goroutine") }()
		select {}
	},
}

func TestMain(m *testing.M) {
	if game := games[os.Getenv(gameVariable)]; game != nil {
		Main("Dragon Días", game)
		return
	}
	m.Run()
}

// newPlayer gives the games an empty home, and returns the folder that they should make in it.
func newPlayer(t *testing.T) string {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	parent, err := os.UserConfigDir()
	expect.NoError(t, err)
	return filepath.Join(parent, "Dragon Días")
}

func play(t *testing.T, game string) (status int, stderr string) {
	t.Setenv(gameVariable, game)
	process := exec.Command(os.Args[0])
	output, _ := process.CombinedOutput()
	return process.ProcessState.ExitCode(), string(output)
}

func read(t *testing.T, folder, name string) string {
	data, err := os.ReadFile(filepath.Join(folder, name))
	expect.NoError(t, err)
	return string(data)
}

func TestEveryEndingReachesTheLogAndStderrOnce(t *testing.T) {
	for _, c := range []struct {
		game, message string
		status        int
		hasStack      bool
	}{
		{"saves", "all is well", 0, false},
		{"fails", "no dragons", 1, false},
		{"panics", "too many dragons", 1, true},
		{"crashes", "a dragon on another goroutine", 2, true},
	} {
		t.Run(c.game, func(t *testing.T) {
			folder := newPlayer(t)
			status, stderr := play(t, c.game)
			expect.Equal(t, status, c.status)
			for _, text := range []string{stderr, read(t, folder, "log.txt")} {
				expect.Equal(t, strings.Count(text, c.message), 1)
				expect.Equal(t, strings.Contains(text, "app_test.go"), c.hasStack)
			}
		})
	}
}

func TestANewRunKeepsTheSaveAndOneOlderLog(t *testing.T) {
	folder := newPlayer(t)
	for _, game := range []string{"saves", "panics", "fails"} {
		play(t, game)
	}
	current := read(t, folder, "log.txt")
	previous := read(t, folder, "previous-log.txt")
	expect.Equal(t, read(t, folder, "save"), "level 2")
	expect.Mentions(t, current, "no dragons")
	expect.Equal(t, strings.Count(current, "\n"), 1)
	expect.Mentions(t, previous, "too many dragons")
	expect.Equal(t, strings.Contains(previous, "all is well"), false)
}

func TestTheGameDoesNotStartWithoutItsFolder(t *testing.T) {
	folder := newPlayer(t)
	expect.NoError(t, os.MkdirAll(filepath.Dir(folder), 0o777))
	expect.NoError(t, os.WriteFile(folder, nil, 0o666))
	status, stderr := play(t, "saves")
	expect.Equal(t, status, 1)
	expect.Mentions(t, stderr, "cannot make a folder for saves", folder)
	expect.Equal(t, strings.Contains(stderr, "all is well"), false)
}

func TestANameThatIsNoFolderEverywherePanics(t *testing.T) {
	newPlayer(t)
	for _, name := range []string{"", "..", "a/b", `a\b`, "Dragons: Again"} {
		expect.Panic(t, func() { Main(name, func(string) error { return nil }) }, "cannot name a folder")
	}
}
