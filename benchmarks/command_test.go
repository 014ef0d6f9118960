package benchmarks

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

const markup = `<img src=x onerror="alert(1)"> & co`

var escaped []byte

// counting holds 1,000 bytes for each object, and makes 1,000 allocations of 1 KiB in each frame.
// Beside so many, the few that the runtime makes are lost.
func counting(name string, step float32) Layout {
	return Layout{Name: name, Summary: "counts in " + name, Build: func(n, _ int) Population {
		objects := make([][250]float32, n)
		return Population{
			Spawn:   func(place int, b *Body) { objects[place][0] = b.Position[0] },
			Destroy: func(int) {},
			Frame: func() {
				objects[0][0] += step
				for range 1000 {
					escaped = make([]byte, 1024)
				}
			},
			Result: func(sum *Checksum) { sum.Add(objects[0][0]) },
		}
	}}
}

var testWorkloads = []Workload{
	{Name: "count", Layouts: []Layout{counting("classic", 1), counting("classic-tuned", 1), counting(markup, 1)}},
	{Name: "cheat", Layouts: []Layout{counting("classic", 1), counting("lazy", 0)}},
	{Name: "crash", Layouts: []Layout{{Name: "classic", Build: func(int, int) Population { panic("no more ideas") }}}},
}

// The test binary is the command too, and so its workers.
const beCommand = "FACET_TEST_BE_BENCH"

func TestMain(m *testing.M) {
	if os.Getenv(workerVariable)+os.Getenv(beCommand) != "" {
		Main(testWorkloads...)
	}
	os.Exit(m.Run())
}

func bench(t *testing.T, args string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = command(t.Context(), testWorkloads, strings.Fields("-count 2 -time 0s "+args), &out, &errs)
	return status, out.String(), errs.String()
}

type results struct {
	Machine              map[string]any
	Rows, Gains, Unclear []map[string]any
}

func parse(t *testing.T, stdout string) (r results) {
	t.Helper()
	expect.NoError(t, json.Unmarshal([]byte(stdout), &r))
	return r
}

func TestJSONHasWhatEachCaseCostAndWhereGainsComeFrom(t *testing.T) {
	status, stdout, stderr := bench(t, "-workload count -layout classic,classic-tuned -n 10,5000 -state churned -threads 1,2 -json")
	r := parse(t, stdout)
	expect.Equal(t, []int{status, len(r.Rows), len(r.Gains) + len(r.Unclear)}, []int{0, 8, 6})
	expect.Mentions(t, stderr, "[2/2] count, 5000 objects, churned, about ", " left")
	row := r.Rows[5]
	expect.Equal(t, []any{row["workload"], row["layout"], row["n"], row["state"], row["threads"], row["checksum"], row["frames"]},
		[]any{"count", "classic-tuned", 5000.0, "churned", 1.0, r.Rows[6]["checksum"], 6.0})
	number := func(name string) float64 { return row[name].(float64) }
	expect.Within(t, number("bytes_per_object"), 1000, 10)
	expect.Within(t, number("allocs_per_frame"), 1000, 20)
	expect.Within(t, number("alloc_bytes_per_frame")/1024, 1000, 20)
	expect.Greater(t, number("ns_per_object"), 0)

	causes := map[any]int{}
	for _, step := range append(r.Gains, r.Unclear...) {
		causes[step["cause"]]++
	}
	expect.Equal(t, causes, map[any]int{"dispatch": 2, "threads": 4})
	expect.NotEqual(t, r.Machine["commit"].(string), "")
}

func TestTextOutput(t *testing.T) {
	const benchstatLine = "\nBenchmarkFrame/workload=count/layout=<img_src=x_onerror=\"alert(1)\">_&_co/n=10/state=fresh/threads=1 3 "
	for args, want := range map[string]string{
		"-h":                    "-workload",
		"-list":                 "counts in classic-tuned",
		"-workload count -n 10": ": dispatch",
		"-workload count -n 10 -state fresh -benchstat": benchstatLine,
	} {
		status, stdout, _ := bench(t, args)
		expect.Equal(t, status, 0)
		expect.Mentions(t, stdout, want)
	}
}

func TestThePageNeedsNothingElseAndNamesStayText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.html")
	bench(t, "-workload count -n 10,100 -html "+path)
	page, err := os.ReadFile(path)
	expect.NoError(t, err)
	counts := map[string]int{
		"<svg": 3, "<polyline": 6, "<circle": 12, "<table": 4,
		"<img": 0, "<script": 0, "://": 0, "NaN": 0, "Zgotmpl": 0,
	}
	for part, count := range counts {
		expect.Equal(t, []any{part, strings.Count(string(page), part)}, []any{part, count})
	}
	expect.Mentions(t, string(page), "&lt;img src=x")
}

func TestAFailureNamesItsCaseAndKeepsEarlierRows(t *testing.T) {
	status, stdout, stderr := bench(t, "-workload count,cheat -n 10 -state fresh -json")
	expect.Equal(t, []int{status, len(parse(t, stdout).Rows)}, []int{1, 3})
	expect.Mentions(t, stderr, "cheat/lazy/n=10", "did not do the same work")
	status, _, stderr = bench(t, "-workload crash")
	expect.Equal(t, status, 1)
	expect.Mentions(t, stderr, "crash/classic", "no more ideas")
}

func TestCtrlCKeepsTheRowsThatAreDone(t *testing.T) {
	args := strings.Fields("-workload count -layout classic -n 1,2,3,4,5,6,7,8,9 -count 2 -time 100ms -json")
	process := exec.CommandContext(t.Context(), os.Args[0], args...)
	var stdout strings.Builder
	process.Env = append(os.Environ(), beCommand+"=1")
	process.Stdout = &stdout
	stderr, err := process.StderrPipe()
	expect.NoError(t, err)
	expect.NoError(t, process.Start())
	lines := bufio.NewReader(stderr)
	for line := ""; !strings.HasPrefix(line, "[3/"); {
		line, err = lines.ReadString('\n')
		expect.NoError(t, err)
	}
	expect.NoError(t, process.Process.Signal(os.Interrupt))
	rest, _ := io.ReadAll(lines)
	expect.Error(t, process.Wait(), "exit status 1")
	rows := len(parse(t, stdout.String()).Rows)
	expect.Between(t, rows, 2, 17)
	expect.Mentions(t, string(rest), fmt.Sprintf("interrupted, with %d rows done", rows))
}

func TestWrongCallsGiveTheValidChoices(t *testing.T) {
	for args, want := range map[string]string{
		"-layout fast":                 "classic, classic-tuned",
		"-workload fly":                "choose from count, cheat",
		"-state stale":                 "fresh, churned",
		"-workload count -layout lazy": "none of those layouts",
		"-n 0":                         "1 to 30000000",
		"-n many":                      "not a whole number",
		"-count -1":                    "1 to",
		"-threads 0":                   "1 to",
		"-speed":                       "-layout",
		"move":                         "-workload",
		"-json -benchstat":             "choose one",
		"-html no/such/report.html":    "no such file",
		"-html .":                      "is a folder",
		"-cpuprofile p":                "one case",
		"-time -1s":                    "0s to 1m",
		"-html command.go/report.html": "not a folder",
		"-list -json":                  "plain text",
	} {
		status, stdout, stderr := bench(t, args)
		expect.Equal(t, []any{status, stdout, strings.Count(stderr, "\n")}, []any{2, "", 1})
		expect.Mentions(t, stderr, want)
	}
}

func TestALayoutThatAWorkloadLacksIsNamed(t *testing.T) {
	status, _, stderr := bench(t, "-workload count -layout classic,lazy -n 1 -state fresh")
	expect.Equal(t, status, 0)
	expect.Mentions(t, stderr, "count has no layout lazy")
}

func TestASizeThatWillNotFitIsRefused(t *testing.T) {
	p := plan{known: testWorkloads[:1], sizes: []int{100_000}, threads: []int{1}}
	expect.NoError(t, p.checkMemory(1<<30))
	p.sizes = []int{10, 1_000_000}
	expect.Error(t, p.checkMemory(1<<30), "count would need about 7.", "1.0 GiB is free", "choose at most 14")
}

func TestAMalformedWorkloadPanicsWithTheFix(t *testing.T) {
	expect.Panic(t, func() { _ = Check(Workload{Name: "a,b"}, 1) }, "no comma")
	expect.Panic(t, func() { _ = Check(Workload{Name: "a"}, 1) }, "give it Layouts")
	expect.Panic(t, func() {
		_ = Check(Workload{Name: "a", Layouts: []Layout{{Name: "b", Build: func(int, int) Population { return Population{} }}}}, 1)
	}, "a/b", "set its Spawn")
}
