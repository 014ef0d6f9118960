package benchmarks

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/facet/facet/benchmarks/internal/report"
	"github.com/facet/facet/internal/sys/cli"
	"github.com/facet/facet/internal/sys/safefile"
)

// Main is the whole of a benchmark command: it reads the flags, which -h lists, runs the workloads, prints the results and exits.
func Main(workloads ...Workload) {
	mustBeWellFormed(workloads)
	if os.Getenv(workerVariable) != "" {
		serve(workloads)
		os.Exit(0)
	}
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	os.Exit(command(ctx, workloads, os.Args[1:], os.Stdout, os.Stderr))
}

// output is what the flags ask to have written.
type output struct {
	list, json, benchstat bool
	html                  string
}

// command runs the benchmark command, and returns its exit status.
func command(ctx context.Context, workloads []Workload, args []string, stdout, stderr io.Writer) int {
	p := plan{known: workloads, sizes: []int{1000, 100_000}, states: states, threads: []int{1}}
	var out output

	check := func() error {
		if err := p.check(); err != nil {
			return err
		}
		return out.check()
	}
	run := func() error {
		if out.list {
			return printWorkloads(stdout, workloads)
		}
		if err := p.checkMemory(availableMemory()); err != nil {
			return cli.WrongCall(err)
		}
		p.warnOfMissingLayouts(stderr)
		rows, runErr := p.run(ctx, stderr)
		if len(rows) == 0 {
			return runErr
		}
		// The rows that are done are written even if the run has failed.
		writeErr := out.write(stdout, report.New(rows, summaries(workloads)))
		if runErr != nil {
			return runErr
		}
		return writeErr
	}

	return cli.Command{
		Flags: newFlags(&p, &out),
		Summary: "Runs the same frames on several data layouts, checks that the results agree, and compares the times.\n" +
			"Ctrl-C keeps the rows that are done.",
		Check: check,
		Run:   run,
	}.Main(args, stdout, stderr)
}

// newFlags returns the flags that fill in a plan and an output.
func newFlags(p *plan, out *output) *flag.FlagSet {
	flags := cli.NewFlags("bench")
	flags.Func("workload", "`names` to run, with commas between (default all)", listFlag(&p.workloads, parseName))
	flags.Func("layout", "`names` to run, with commas between (default all)", listFlag(&p.layouts, parseName))
	flags.Func("n", "`numbers` of objects (default 1000,100000)", listFlag(&p.sizes, parseNumber))
	flags.Func("state", "`states` to measure in (default fresh,churned)", listFlag(&p.states, parseName))
	flags.Func("threads", "`numbers` of threads that a layout and its collector may use (default 1)",
		listFlag(&p.threads, parseNumber))
	flags.IntVar(&p.count, "count", 5, "samples of each case")
	flags.DurationVar(&p.sampleTime, "time", 10*time.Millisecond,
		"how long a sample warms up, and then how long it is timed, for at least 3 frames")
	flags.StringVar(&p.profile, "cpuprofile", "", "write a profile of one case's frames to this `file`")

	flags.BoolVar(&out.list, "list", false, "list the workloads and layouts, and run nothing")
	flags.BoolVar(&out.json, "json", false, "print the results as JSON")
	flags.BoolVar(&out.benchstat, "benchstat", false, "print each sample in the format that benchstat reads")
	flags.StringVar(&out.html, "html", "", "also write a report with charts to this `file`")
	return flags
}

// check is called before anything is measured, so that a mistyped folder does not waste a whole run.
func (o output) check() error {
	if o.json && o.benchstat {
		return errors.New("-json and -benchstat do not go together; choose one")
	}
	if o.list && (o.json || o.benchstat || o.html != "") {
		return errors.New("-list prints plain text and has no results; leave out -json, -benchstat and -html")
	}
	if info, err := os.Stat(o.html); err == nil && info.IsDir() {
		return fmt.Errorf("-html %s is a folder; give a file name, such as report.html", o.html)
	}
	folder := filepath.Dir(o.html)
	info, err := os.Stat(folder)
	if err != nil {
		return fmt.Errorf("cannot write the report: %w", err)
	}
	if !info.IsDir() {
		return fmt.Errorf("cannot write the report: %s is not a folder", folder)
	}
	return nil
}

// write prints the report. It also writes the HTML page if there is to be one, even if printing has failed.
func (o output) write(stdout io.Writer, r *report.Report) error {
	var printErr error
	switch {
	case o.json:
		printErr = json.NewEncoder(stdout).Encode(r)
	case o.benchstat:
		printErr = r.WriteBenchstat(stdout)
	default:
		printErr = r.WriteTable(stdout)
	}
	if o.html == "" {
		return printErr
	}

	var page bytes.Buffer
	if err := r.WriteHTML(&page); err != nil {
		return err
	}
	if err := safefile.Write(o.html, page.Bytes()); err != nil {
		return err
	}
	return printErr
}

func summaries(workloads []Workload) map[report.Case]string {
	all := map[report.Case]string{}
	for _, w := range workloads {
		all[report.Case{Workload: w.Name}] = w.Summary
		for _, layout := range w.Layouts {
			all[report.Case{Workload: w.Name, Layout: layout.Name}] = layout.Summary
		}
	}
	return all
}

func printWorkloads(stdout io.Writer, workloads []Workload) error {
	out := bufio.NewWriter(stdout)
	for _, workload := range workloads {
		fmt.Fprintf(out, "%s: %s\n", workload.Name, workload.Summary)
		for _, layout := range workload.Layouts {
			if layout.OnRequest {
				layout.Summary += " (only if -layout names it)"
			}
			fmt.Fprintf(out, "  %-16s %s\n", layout.Name, layout.Summary)
		}
	}
	return out.Flush()
}

// listFlag returns a flag's setter for values with commas between.
func listFlag[T any](into *[]T, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		*into = nil
		for field := range strings.SplitSeq(text, ",") {
			value, err := parse(strings.TrimSpace(field))
			if err != nil {
				return err
			}
			*into = append(*into, value)
		}
		return nil
	}
}

func parseName(text string) (string, error) { return text, nil }

func parseNumber(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a whole number", text)
	}
	return n, nil
}
