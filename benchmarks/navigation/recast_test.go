package navigation

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/versus"
	"github.com/facet/facet/systems/nav"
)

const recastHeaders = "/usr/include/recastnavigation"

func buildRecast(b *testing.B) (program string) {
	_, noHeaders := os.Stat(recastHeaders)
	_, noCompiler := exec.LookPath("g++")
	if noHeaders != nil || noCompiler != nil {
		b.Skip("Recast is optional and not installed; on Debian: apt-get install g++ librecast-dev")
	}
	return versus.Compile(b, "recast", "-I", recastHeaders, "-lRecast", "-lDetour")
}

// recast is a running peer with a level. It times itself, so the pipes cost it nothing.
type recast struct {
	b        *testing.B
	commands *bufio.Writer
	answers  *bufio.Reader
}

func startRecast(b *testing.B, program string, level *asset.MeshData, s nav.Settings) recast {
	in, answers := versus.Start(b, program)
	r := recast{b: b, commands: bufio.NewWriter(in), answers: answers}
	r.send(s.CellSize, s.AgentRadius, s.AgentHeight, s.StepHeight, mgl32.RadToDeg(s.MaxSlope), len(level.Positions), len(level.Indices))
	for _, p := range level.Positions {
		r.send(p[0], p[1], p[2])
	}
	for _, index := range level.Indices {
		r.send(index)
	}
	return r
}

// send leaves errors to the next call of number.
func (r recast) send(values ...any) { _, _ = fmt.Fprintln(r.commands, values...) }

func (r recast) number() (value float64) {
	expect.NoError(r.b, r.commands.Flush())
	_, err := fmt.Fscan(r.answers, &value)
	expect.NoError(r.b, err)
	return value
}

// bake returns the nanoseconds of a bake in tiles of some cells a side or, for 0, in one piece.
func (r recast) bake(tileSide int) float64 {
	r.send("bake", tileSide)
	return r.number()
}

// findPaths returns the nanoseconds for all pairs, and each path's level length, which is negative if it does not arrive.
func (r recast) findPaths(pairs [][2]mgl32.Vec3) (took float64, lengths []float64) {
	r.send("paths", len(pairs))
	for _, pair := range pairs {
		r.send(pair[0][0], pair[0][1], pair[0][2], pair[1][0], pair[1][1], pair[1][2])
	}
	took = r.number()
	for range pairs {
		lengths = append(lengths, r.number())
	}
	return took, lengths
}
