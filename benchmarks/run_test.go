package benchmarks

import (
	"io"
	"testing"

	"github.com/facet/facet/internal/expect"
)

func TestEveryLayoutComesToTheSameResult(t *testing.T) {
	report, err := Run(Plan{Sizes: []int{101}, States: []string{Fresh, Churned}, Threads: []int{1}, Count: 1}, io.Discard)
	expect.NoError(t, err)
	expect.Equal(t, len(report.Rows), 2*len(move.Layouts))
	expect.Equal(t, report.Rows[0].Checksum == report.Rows[len(move.Layouts)].Checksum, false)
}

type idler struct{ population }

func (idler) step() {}

func TestALayoutThatSkipsWorkFailsTheRun(t *testing.T) {
	honest := move.Layouts[0]
	lazy := Layout{Name: "lazy", build: func(n, threads int) population { return idler{honest.build(n, threads)} }}
	_, err := group{Case{N: 10, State: Fresh, Threads: 1}, []Layout{honest, lazy}}.run(1)
	expect.Error(t, err, "lazy", "checksum")
}
