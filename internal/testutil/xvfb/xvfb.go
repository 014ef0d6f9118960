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

// StartWindowManager starts Openbox, which gives windows their frames, the focus and fullscreen.
func (d *Display) StartWindowManager() {
	d.t.Helper()
	manager := d.Command("openbox", "--sm-disable")
	folder := d.t.TempDir() // for its log, and so that it reads nobody's settings
	manager.Env = append(manager.Env, "XDG_CONFIG_HOME="+folder, "XDG_CACHE_HOME="+folder)
	if err := manager.Start(); err != nil {
		d.t.Fatalf("cannot start openbox, which make test installs: %v", err)
	}
	d.t.Cleanup(func() { _ = manager.Wait() }) // it has been killed
	d.Await("_NET_WORKAREA(CARDINAL)", "xprop", "-root")
}

// Await runs a program again and again until what it prints has the text.
func (d *Display) Await(text, name string, args ...string) {
	d.t.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		output, _ := d.Command(name, args...).CombinedOutput() // It may fail until then.
		if strings.Contains(string(output), text) {
			return
		}
		if time.Since(start) > Patience {
			d.t.Fatalf("%s %q never printed %q, but:\n%s", name, args, text, output)
		}
	}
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
	// A search fails if a window closes while xdotool walks the tree, so its own --sync will not do.
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		output, err := d.Command("xdotool", "search", "--onlyvisible", "--name", title).CombinedOutput()
		if err == nil {
			id := strings.TrimSpace(string(output))
			d.Do("windowfocus", "--sync", id)
			return id
		}
		if time.Since(start) > Patience {
			d.t.Fatalf("no window has the title %q: %v\n%s", title, err, output)
		}
	}
}
