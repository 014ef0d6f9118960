package workloads

import (
	"testing"

	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestEveryLayoutComesToTheSameResultAndAnIdleOneDoesNot(t *testing.T) {
	for _, w := range All() {
		t.Run(w.Name, func(t *testing.T) {
			expect.NoError(t, benchmarks.Check(w, 1))
			expect.NoError(t, benchmarks.Check(w, 1103))
			honest := w.Layouts[len(w.Layouts)/2]
			w.Layouts = []benchmarks.Layout{honest, {Name: "lazy", Build: func(n, threads int) population {
				p := honest.Build(n, threads)
				frame := p.Frame
				frames := 0
				p.Frame = func() {
					frames++
					if frames > 1 {
						frame()
					}
				}
				return p
			}}}
			expect.Error(t, benchmarks.Check(w, 103), "lazy", "checksum")
		})
	}
}
