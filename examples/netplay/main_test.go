package main

import (
	"bufio"
	"io"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// TestMain lets the test's own binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("NETPLAY_AS_PROGRAM") != "" {
		main()
		return
	}
	m.Run()
}

func program(t *testing.T, arguments ...string) *exec.Cmd {
	self, err := os.Executable()
	expect.NoError(t, err)
	command := exec.CommandContext(t.Context(), self, append([]string{"-headless"}, arguments...)...)
	command.Env = append(os.Environ(), "NETPLAY_AS_PROGRAM=1")
	return command
}

func TestTwoProcessesEndWithEqualHashes(t *testing.T) {
	t.Parallel()
	flags := []string{"-ticks=200", "-delay=100ms", "-loss=0.05"}
	host := program(t, append(flags, "-address=127.0.0.1:0")...)
	host.Stderr = os.Stderr
	pipe, err := host.StdoutPipe()
	expect.NoError(t, err)
	expect.NoError(t, host.Start())
	hostOutput := bufio.NewReader(pipe)
	firstLine, err := hostOutput.ReadString('\n')
	expect.NoError(t, err)
	address := strings.TrimSpace(strings.TrimPrefix(firstLine, "hosting at "))

	guestSays, guestErr := program(t, append(flags, "-join", "-address="+address)...).CombinedOutput()
	hostSays, err := io.ReadAll(hostOutput)
	t.Logf("the host:\n%sthe guest:\n%s", hostSays, guestSays)
	expect.NoError(t, guestErr)
	expect.NoError(t, err)
	expect.NoError(t, host.Wait())

	result := regexp.MustCompile(`confirmed tick 200, hash (\w+), [1-9]\d* rollbacks of \d+ ticks, 0 desyncs`)
	hashes := result.FindAllStringSubmatch(string(hostSays)+string(guestSays), -1)
	expect.Equal(t, len(hashes), 2)
	expect.Equal(t, hashes[0][1], hashes[1][1])
}

func TestMistakesAreExplained(t *testing.T) {
	t.Parallel()
	silent, err := net.ListenPacket("udp", "127.0.0.1:0")
	expect.NoError(t, err)
	defer silent.Close()
	address := silent.LocalAddr().String()
	for argument, want := range map[string]string{
		"-join":      "no host answers at " + address,
		"-ticks=1":   "cannot host at " + address,
		"-loss=5":    "-loss must be",
		"-delay=-1s": "-delay must be",
		"-ticks=-1":  "-ticks must be",
		"join":       "not a flag",
	} {
		output, err := program(t, "-address="+address, argument).CombinedOutput()
		expect.Error(t, err, "exit status 1")
		expect.Mentions(t, string(output), want)
	}
}
