package benchmarks

import (
	"io"
	"slices"
	"testing"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/expect"
	"github.com/facet/facet/systems/transform"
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

// BenchmarkTableLoop times a user's Tables loop and the same loop over plain slices, turn about,
// and reports the ratio of their medians.
func BenchmarkTableLoop(b *testing.B) {
	const n = 100_000
	w := ecs.NewWorld()
	w.SpawnN(n, transform.Position{}, velocity{1, 2, 3})
	positions, velocities := ecs.Write[transform.Position](w), ecs.Read[velocity](w)
	moving := w.Query(positions, velocities)
	p, v := make([]transform.Position, n), slices.Repeat([]velocity{{1, 2, 3}}, n)

	loops := [2]func(){
		func() {
			for table := range moving.Tables() {
				advance(positions.In(table), velocities.In(table), 0.02)
			}
		},
		func() { advance(p, v, 0.02) },
	}
	var times [2][]time.Duration
	for b.Loop() {
		for i, loop := range loops {
			start := time.Now()
			loop()
			times[i] = append(times[i], time.Since(start))
		}
	}
	slices.Sort(times[0])
	slices.Sort(times[1])
	b.ReportMetric(float64(median(times[0]))/n, "tables-ns/object")
	b.ReportMetric(float64(median(times[1]))/n, "slices-ns/object")
	b.ReportMetric(float64(median(times[0]))/float64(median(times[1])), "tables/slices")
}
