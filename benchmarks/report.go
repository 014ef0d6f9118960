package benchmarks

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/facet/facet/internal/kernel"
)

// Report is the result of a run.
type Report struct {
	Machine Machine `json:"machine"`
	Rows    []Row   `json:"rows"`
}

// Row is the result of one case. Its times are for a whole frame, divided by the number of objects.
type Row struct {
	Case
	NsPerObject    float64 `json:"ns_per_object"` // the median sample
	MinNsPerObject float64 `json:"min_ns_per_object"`
	MaxNsPerObject float64 `json:"max_ns_per_object"`
	// Speedup is how many times as fast as Baseline, the first layout of the same run.
	Speedup        float64 `json:"speedup"`
	Baseline       string  `json:"baseline"`
	AllocsPerFrame float64 `json:"allocs_per_frame"`
	Checksum       string  `json:"checksum"`
}

// Machine is what a run was made on.
type Machine struct {
	CPU           string `json:"cpu"`
	Cores         int    `json:"cores"`
	VectorKernels bool   `json:"vector_kernels"`
	OS            string `json:"os"`
	Arch          string `json:"arch"`
	Go            string `json:"go"`
}

func thisMachine() Machine {
	return Machine{cpuName(), runtime.NumCPU(), kernel.HasVectorUnit, runtime.GOOS, runtime.GOARCH, runtime.Version()}
}

func cpuName() string {
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return "unknown processor"
}

// WriteTable writes the report for a person to read.
func (r Report) WriteTable(out io.Writer) error {
	m := r.Machine
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s, %d cores, vector kernels: %t, %s/%s, %s\n", m.CPU, m.Cores, m.VectorKernels, m.OS, m.Arch, m.Go)
	for _, row := range r.Rows {
		if row.Layout == row.Baseline {
			fmt.Fprintf(table, "\n%s, %d objects, %s, %d thread(s), checksum %s\n", row.Workload, row.N, row.State, row.Threads, row.Checksum)
			fmt.Fprintf(table, "  layout\tns/object\trange\tagainst %s\tallocs/frame\n", row.Baseline)
		}
		fmt.Fprintf(table, "  %s\t%.2f\t%.2f-%.2f\t%.1fx\t%.1f\n",
			row.Layout, row.NsPerObject, row.MinNsPerObject, row.MaxNsPerObject, row.Speedup, row.AllocsPerFrame)
	}
	return table.Flush()
}
