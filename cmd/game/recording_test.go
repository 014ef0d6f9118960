//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/xvfb"
	"github.com/facet/facet/systems/replay"
)

func replayed(t *testing.T, args ...string) result {
	t.Helper()
	status, stdout, stderr := runGame(append(args, "-json", "-replay", "run")...)
	if status != 0 {
		t.Fatalf("status %d: %s", status, stderr)
	}
	return parse(t, stdout)
}

func contents(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	expect.NoError(t, err)
	return string(text)
}

func TestAReplayNeedsNoOtherFlag(t *testing.T) {
	t.Chdir(t.TempDir())
	recorded := played(t, "-headless", "-bot", "-seed", "7", "-frames", "36000", "-record", "run")
	expect.Equal(t, recorded.Outcome, "won")
	expect.Equal(t, replayed(t, "-headless"), recorded)
	expect.Equal(t, replayed(t, "-screenshot", "last.png", "-bot", "-seed", "7").Hash, recorded.Hash)
	expect.Equal(t, replayed(t, "-headless", "-frames", "20"), played(t, "-headless", "-bot", "-seed", "7", "-frames", "20"))
	played(t, "-headless", "-frames", "700", "-record", "run") // longer than a run with no -frames
	expect.Equal(t, replayed(t, "-headless").Frames, 700)
}

func TestRecordingProblemsTakeOneLineAndKeepTheFile(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("DISPLAY", "")
	played(t, "-screenshot", "last.png", "-frames", "20", "-record", "run")
	whole := contents(t, "run")
	for name, change := range map[string][2]string{
		"edited": {"\n9\n", "\n9 +W\n"}, "cut": {"end 20\n", ""}, "huge": {`"300"`, `"3000000"`},
		"other": {"set bot", "set level"},
	} {
		expect.NoError(t, os.WriteFile(name, []byte(strings.Replace(whole, change[0], change[1], 1)), 0o666))
	}
	for args, want := range map[string]struct {
		status int
		text   string
	}{
		"-replay run -n 5":                 {2, "recorded with -n=300"},
		"-replay run -seed 2":              {2, "-seed=1"},
		"-replay run -bot":                 {2, "-bot=false"},
		"-replay run -record run":          {2, "choose one"},
		"-replay run -screenshot ./run":    {2, "overwrite"},
		"-unchecked":                       {2, "-replay"},
		"-record=":                         {2, "file name"},
		"-record run -n -1":                {2, "out of range"},
		"-record run":                      {1, "no display"},
		"-record run -screenshot no/a.png": {1, "no such file"},
		"-headless -n 1 -record no/run":    {1, "no such file"},
		"-replay none":                     {1, "no such file"},
		"-replay last.png":                 {1, "not a recording"},
		"-headless -replay edited":         {1, "at frame 9 "},
		"-headless -replay cut":            {1, "cut short after frame 20"},
		"-replay huge":                     {1, "out of range"},
		"-replay other":                    {1, "another game"},
	} {
		status, stdout, stderr := runGame(strings.Fields(args)...)
		expect.Equal(t, []any{args, status, stdout, strings.Count(stderr, "\n")}, []any{args, want.status, "", 1})
		expect.Mentions(t, stderr, want.text)
	}
	expect.Equal(t, contents(t, "run"), whole)
	status, _, _ := runGame("-headless", "-replay", "edited", "-unchecked")
	expect.Equal(t, status, 0)
}

func TestARecordingFromAnotherRevisionPlaysToItsEndAndSaysSoOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	played(t, "-headless", "-frames", "20", "-record", "run")
	status, _, stderr := runGame("-headless", "-replay", "run")
	expect.Equal(t, status, 0)
	expect.Equal(t, stderr, "")

	// With the added key, the hashes differ from frame 9 on.
	edited := strings.Replace(contents(t, "run"), "\n9\n", "\n9 +W\n", 1)
	ownStart := fmt.Sprintf("facet-replay 2\nrevision %d\n", replay.Revision())
	for start, origin := range map[string]string{
		"facet-replay 1\n":                "run is from an earlier revision",
		"facet-replay 2\nrevision 9999\n": "run is from revision 9999",
	} {
		expect.NoError(t, os.WriteFile("run", []byte(strings.Replace(edited, ownStart, start, 1)), 0o666))
		status, stdout, stderr := runGame("-headless", "-json", "-replay", "run")
		expect.Mentions(t, stderr, origin, "hashes are not compared")
		expect.Equal(t, strings.Count(stderr, "\n"), 1)
		expect.Equal(t, status, 0)
		expect.Equal(t, parse(t, stdout).Frames, 20)
	}
}

func startInWindow(t *testing.T, display *xvfb.Display, args ...string) (*exec.Cmd, *strings.Builder) {
	t.Helper()
	self, err := os.Executable()
	expect.NoError(t, err)
	var stdout strings.Builder
	command := display.Command(self, append(args, "-json")...)
	command.Env = append(command.Env, beGame+"=1")
	command.Stdout = &stdout
	command.Stderr = os.Stderr
	expect.NoError(t, command.Start())
	return command, &stdout
}

func awaitRecord(t *testing.T, pattern string) {
	t.Helper()
	wanted := regexp.MustCompile(pattern)
	deadline := time.Now().Add(xvfb.Patience)
	for !wanted.MatchString(contents(t, "run")) {
		if time.Now().After(deadline) {
			t.Fatalf("the recording never matched %q", pattern)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func TestARecordingFromARealWindowReplays(t *testing.T) {
	t.Chdir(t.TempDir())
	display := xvfb.Start(t)
	command, stdout := startInWindow(t, display, "-n", "300", "-record", "run")
	id := display.Focus("Facet swarm: ")
	display.Do("keydown", "d", "mousemove", "--window", id, "200", "100", "click", "4", "key", "space")
	awaitRecord(t, `(?s)\+D.*(hash.*){3}`)
	display.Do("keyup", "d", "windowsize", id, "640", "480")
	awaitRecord(t, "screen=640,480")
	display.Do("key", "Escape")
	expect.NoError(t, command.Wait())
	recorded := parse(t, stdout.String())
	expect.Mentions(t, contents(t, "run"), "-D", "Space", "scroll=0,1", "pointer=200,100")
	headless := replayed(t, "-headless")
	expect.Equal(t, []any{headless.Frames, headless.Hash}, []any{recorded.Frames, recorded.Hash})

	command, stdout = startInWindow(t, display, "-replay", "run")
	expect.NoError(t, command.Wait())
	expect.Equal(t, parse(t, stdout.String()).Hash, recorded.Hash)
}

func TestEscapeQuitsAReplayAndOtherKeysDoNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	const frames = 7200 // as long as xvfb.Patience
	status, _, _ := runGame("-headless", "-n", "1", "-frames", "7200", "-record", "run")
	expect.Equal(t, status, 0)
	display := xvfb.Start(t)
	command, stdout := startInWindow(t, display, "-replay", "run")
	display.Focus("Facet swarm, replay")
	display.Do("keydown", "d", "sleep", "0.3", "key", "Escape")
	expect.NoError(t, command.Wait())
	expect.Less(t, parse(t, stdout.String()).Frames, frames)
}
