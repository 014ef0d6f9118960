package drawing

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/versus"
)

const (
	repository  = "../.."
	cubesSource = "testdata/cubes"
	// framesPerTurn lets a program fill the processor's caches again after the others' turns.
	framesPerTurn = 12
)

// BenchmarkRelease times whole frames of cubes under a moving camera, beside the release that the Makefile names.
func BenchmarkRelease(b *testing.B) {
	released := buildReleasedCubes(b)
	present := buildCubes(b, ".", "./"+cubesSource)
	for _, scene := range []struct {
		name, flags string
		shared      bool // It is timed on two workers too.
	}{
		{"all-moving", "-movers 100000", true},
		{"all-moving-shadows", "-movers 100000 -shadows", false},
		{"all-moving-few-seen", "-movers 100000 -inside", false},
		{"100-moving-few-seen", "-movers 100 -inside", false},
		{"million-few-seen", "-cubes 1000000 -inside", false},
		{"million-all-seen", "-cubes 1000000", false},
	} {
		b.Run(scene.name, func(b *testing.B) {
			runs := []*cubesRun{startCubes(b, released, scene.flags), startCubes(b, present, scene.flags)}
			if scene.shared {
				runs = append(runs, startCubes(b, present, scene.flags+" -workers 2"), startCubes(b, present, scene.flags+" -workers 2 -parallel"))
			}
			for b.Loop() {
				for _, run := range runs {
					run.takeTurn(b)
					expect.Equal(b, run.seen, runs[0].seen)
				}
			}
			reportRuns(b, runs)
		})
	}
}

func reportRuns(b *testing.B, runs []*cubesRun) {
	release, now := runs[0], runs[1]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slices.Min(release.fastest)/1e6, "ms/release")
	b.ReportMetric(slices.Min(now.fastest)/1e6, "ms/frame")
	b.ReportMetric(slices.Min(now.fastestStep)/1e6, "ms/step")
	b.ReportMetric(slices.Min(release.fastest)/slices.Min(now.fastest), "release/now")
	b.ReportMetric(slices.Min(release.means)/slices.Min(now.means), "release/now-by-means")
	b.ReportMetric(now.heap/release.heap, "heap/release")
	b.ReportMetric(now.allocations/float64(framesPerTurn*len(now.means)), "allocs/frame")
	if len(runs) > 2 {
		b.ReportMetric(slices.Min(now.fastest)/slices.Min(runs[2].fastest), "one-worker/two")
		b.ReportMetric(slices.Min(now.fastest)/slices.Min(runs[3].fastest), "one-worker/two-parallel-scripts")
	}
}

// buildReleasedCubes unpacks the release as scripts/api-check does, and builds the program against it.
func buildReleasedCubes(b *testing.B) (program string) {
	makefile, err := os.ReadFile(filepath.Join(repository, "Makefile"))
	expect.NoError(b, err)
	commit := string(regexp.MustCompile(`(?m)^BASE = (\S+)`).FindSubmatch(makefile)[1])
	source := b.TempDir()
	archive := filepath.Join(source, "release.tar")
	if output, err := exec.Command("git", "-C", repository, "archive", "-o", archive, commit).CombinedOutput(); err != nil {
		b.Skipf("the release needs git and the repository's history: %v\n%s", err, output)
	}
	runIn(b, source, "tar", "-xf", archive)

	// The program's other file needs what the release lacks.
	main, err := os.ReadFile(filepath.Join(cubesSource, "main.go"))
	expect.NoError(b, err)
	expect.NoError(b, os.Mkdir(filepath.Join(source, "cubes"), 0o755))
	expect.NoError(b, os.WriteFile(filepath.Join(source, "cubes", "main.go"), main, 0o644))
	return buildCubes(b, source, "./cubes")
}

func buildCubes(b *testing.B, folder, pkg string) (program string) {
	program = filepath.Join(b.TempDir(), "cubes.exe")
	runIn(b, folder, "go", "build", "-o", program, pkg)
	return program
}

func runIn(b *testing.B, folder, name string, arguments ...string) {
	command := exec.Command(name, arguments...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", name, err, output)
	}
}

// cubesRun is a running program, and what it has answered.
type cubesRun struct {
	commands io.Writer
	answers  *bufio.Reader

	fastest, fastestStep, means []float64 // They have the nanoseconds of a frame, for each turn.
	seen                        int
	allocations, heap           float64
}

func startCubes(b *testing.B, program, flags string) *cubesRun {
	commands, answers := versus.Start(b, program, strings.Fields(flags)...)
	run := &cubesRun{commands: commands, answers: answers}
	run.takeTurn(b) // This waits for the scene to be made.
	return &cubesRun{commands: commands, answers: answers}
}

func (r *cubesRun) takeTurn(b *testing.B) {
	_, err := fmt.Fprintln(r.commands, framesPerTurn)
	expect.NoError(b, err)
	var fastest, fastestStep, mean, allocations float64
	_, err = fmt.Fscanln(r.answers, &fastest, &fastestStep, &mean, &r.seen, &allocations, &r.heap)
	expect.NoError(b, err)
	r.fastest = append(r.fastest, fastest)
	r.fastestStep = append(r.fastestStep, fastestStep)
	r.means = append(r.means, mean)
	r.allocations += allocations
}
