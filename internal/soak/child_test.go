package soak

import (
	"os"
	"os/exec"
	"testing"
)

const childVariable = "FACET_SOAK_CHILD"

// childJob is empty unless this process is one that child has started.
var childJob = os.Getenv(childVariable)

// child returns a process that runs only the calling test, with a job.
func child(t *testing.T, test, job string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+test+"$", "-test.timeout=5m")
	command.Env = append(os.Environ(), childVariable+"="+job, "GOMAXPROCS=2") // each thread's stack counts against a memory cap
	return command
}
