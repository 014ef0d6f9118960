package workloads

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestTheCPPLayoutsComeToTheSameResult(t *testing.T) {
	for name, header := range map[string]string{"cpp-classic": "vector", "cpp-entt": "entt/fwd.hpp"} {
		t.Run(name, func(t *testing.T) {
			probe := exec.Command("c++", "-std=c++20", "-E", "-x", "c++", "-")
			probe.Stdin = strings.NewReader("#include <" + header + ">")
			if probe.Run() != nil {
				t.Skipf("there is no C++ compiler with <%s>", header)
			}
			layouts := []benchmarks.Layout{{Name: "slices", Build: sliceMovers}, {Name: name, Build: cppMovers()[name]}}
			w := benchmarks.Workload{Name: "move", Layouts: layouts}
			expect.NoError(t, benchmarks.Check(w, 103))
		})
	}
}
