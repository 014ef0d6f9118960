package report

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/facet/facet/internal/math/kernel"
)

const module = "github.com/facet/facet"

// Machine is what a run was made on.
type Machine struct {
	CPU           string `json:"cpu"`
	Cores         int    `json:"cores"`
	VectorKernels bool   `json:"vector_kernels"`
	OS            string `json:"os"`
	Arch          string `json:"arch"`
	Go            string `json:"go"`
	Commit        string `json:"commit"` // Facet's, or its version
	Date          string `json:"date"`
}

func (m Machine) String() string {
	return fmt.Sprintf("%s, %d cores, vector kernels: %t, %s/%s, %s, Facet %s, %s",
		m.CPU, m.Cores, m.VectorKernels, m.OS, m.Arch, m.Go, m.Commit, m.Date)
}

func thisMachine() Machine {
	return Machine{
		CPU:           cpuName(),
		Cores:         runtime.NumCPU(),
		VectorKernels: kernel.HasVectorUnit,
		OS:            runtime.GOOS,
		Arch:          runtime.GOARCH,
		Go:            runtime.Version(),
		Commit:        commit(),
		Date:          time.Now().Format(time.DateOnly),
	}
}

func cpuName() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // Only Linux has it.
	for line := range strings.Lines(string(info)) {
		key, name, _ := strings.Cut(line, ":")
		if strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return "unknown processor"
}

func commit() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	for _, m := range append(info.Deps, &info.Main) {
		if m.Path == module && m.Replace == nil && m.Version != "(devel)" && m.Version != "" {
			return m.Version
		}
	}
	// go run stamps no version, but leaves the path of this file, which is in the clone.
	_, file, _, _ := runtime.Caller(0)
	folder := strings.TrimSuffix(file, "machine.go")
	described, err := exec.Command("git", "-C", folder, "describe", "--always", "--dirty", "--abbrev=12").Output()
	if err != nil {
		return "unknown"
	}
	return strings.TrimSpace(string(described))
}
