// Package xvfb gives a test an X server of its own, and drives it with xdotool.
package xvfb

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Patience is how long to wait for anything. It is for a hang, not a measure of speed.
const Patience = 2 * time.Minute

// Display is a running server, which ends with the test.
type Display struct {
	t    *testing.T
	name string
}

// Start starts a server with no window manager.
func Start(t *testing.T) *Display {
	t.Helper()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset")
	output, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatalf("cannot start Xvfb, which make test installs: %v", err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt) // not Kill, so that it removes its socket
		_ = server.Wait()
	})
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb gave no display number: %v", err)
	}
	return &Display{t: t, name: ":" + strings.TrimSpace(number)}
}

// Command returns a command that uses the display, and is killed when the test ends.
func (d *Display) Command(name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(d.t.Context(), Patience)
	d.t.Cleanup(cancel)
	command := exec.CommandContext(ctx, name, args...)
	command.Env = append(os.Environ(), "DISPLAY="+d.name)
	return command
}

// Run runs a program on the display and returns what it prints.
func (d *Display) Run(name string, args ...string) string {
	d.t.Helper()
	output, err := d.Command(name, args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %q: %v\n%s", name, args, err, output)
	}
	return strings.TrimSpace(string(output))
}

// Do runs xdotool.
func (d *Display) Do(args ...string) string {
	d.t.Helper()
	return d.Run("xdotool", args...)
}

// Focus waits for a window whose title matches, gives it the keyboard, and returns its id.
func (d *Display) Focus(title string) string {
	d.t.Helper()
	id := d.Do("search", "--sync", "--onlyvisible", "--name", title)
	d.Do("windowfocus", "--sync", id)
	return id
}
