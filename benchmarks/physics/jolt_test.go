package physics

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/versus"
)

// joltFlags match conda-forge's build, or Jolt's version check would refuse the program.
const joltFlags = "-DJPH_SHARED_LIBRARY -DNDEBUG -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM " +
	"-mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -pthread"

func buildJolt(b *testing.B) (program string) {
	prefix := os.Getenv("FACET_JOLT")
	_, missing := exec.LookPath("g++")
	if prefix == "" || missing != nil {
		b.Skip("Jolt is optional; install g++, run `micromamba create -p DIR -c conda-forge jolt-physics=5.5.0`, and set FACET_JOLT to DIR")
	}
	prefix, err := filepath.Abs(prefix)
	expect.NoError(b, err)
	include := filepath.Join(prefix, "include")
	lib := filepath.Join(prefix, "lib")
	return versus.Compile(b, "jolt", append(strings.Fields(joltFlags), "-I", include, "-L", lib, "-Wl,-rpath,"+lib, "-lJolt")...)
}

func newJolt(b *testing.B, program string, s scene, threads int) *peer {
	p := newPeer(b, s, program, strconv.Itoa(threads))
	p.send("start")
	// Waiting for an answer keeps Jolt's setting up out of Facet's turn.
	p.run(0)
	return p
}

// BenchmarkAgainstJolt gives both engines the same steps, friction and masses, with no damping and no sleep.
// Jolt keeps its default solver settings and caches, and takes one collision step. These things differ:
//
//   - Jolt's default has no continuous collision, and Facet's has.
//   - Jolt's triangles stop bodies on one side, and Facet's on both. Rays hit both sides in either.
//   - Jolt rounds the edges of boxes and hulls, and lets bodies rest up to 2 cm deep in each other.
//   - Jolt's time is its Update alone, and Facet's is a whole frame with world matrices.
//   - This build of Jolt gives the same results on every platform, which rules out fused multiply-adds.
func BenchmarkAgainstJolt(b *testing.B) {
	program := buildJolt(b)
	eachWorkload(b, func(b *testing.B, w workload, s scene, threads int) {
		ours := watch(s, newFacet(s, threads))
		theirs := watch(s, newJolt(b, program, s, threads))
		milliseconds, ratios := race(b, w.steps, ours, theirs)
		b.ReportMetric(milliseconds, "ms/step")
		b.ReportMetric(ratios[1], "jolt/facet")
		w.report(b, "", ours)
		w.report(b, "jolt-", theirs)
		if len(s.rays) > 0 {
			b.ReportMetric(100*shareAgreeing(ours.hits(), theirs.hits()), "%-agree")
		}
	})
}
