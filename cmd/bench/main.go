// Command bench compares Facet with the array-and-vector layout. Run it with -h for its flags.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/internal/cli"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	plan := benchmarks.Plan{Sizes: []int{1000, 100_000}, States: []string{benchmarks.Fresh, benchmarks.Churned}, Threads: []int{1}}
	flags := cli.NewFlags("bench")
	flags.Func("workload", "`names` to run, with commas between (default all)", list(&plan.Workloads, name))
	flags.Func("layout", "`names` to run, with commas between (default all)", list(&plan.Layouts, name))
	flags.Func("n", "`numbers` of objects (default 1000,100000)", list(&plan.Sizes, number))
	flags.Func("state", "`states` to measure in (default fresh,churned)", list(&plan.States, name))
	flags.Func("threads", "`numbers` of threads that Facet may use (default 1)", list(&plan.Threads, number))
	flags.IntVar(&plan.Count, "count", 5, "samples of each case")
	listOnly := flags.Bool("list", false, "list the workloads and layouts, and run nothing")
	asJSON := flags.Bool("json", false, "print the results as JSON")

	return cli.Command{
		Flags:   flags,
		Summary: "Runs the same frames on several data layouts, checks that the results agree, and compares the times.",
		Check:   func() error { return plan.Check() },
		Run: func() error {
			if *listOnly {
				printWorkloads(stdout)
				return nil
			}
			report, err := benchmarks.Run(plan, stderr)
			if err != nil {
				return err
			}
			if *asJSON {
				return json.NewEncoder(stdout).Encode(report)
			}
			return report.WriteTable(stdout)
		},
	}.Main(args, stdout, stderr)
}

func printWorkloads(out io.Writer) {
	for _, workload := range benchmarks.Workloads() {
		fmt.Fprintf(out, "%s: %s\n", workload.Name, workload.Summary)
		for _, layout := range workload.Layouts {
			fmt.Fprintf(out, "  %-14s %s\n", layout.Name, layout.Summary)
		}
	}
}

// list returns a flag's setter for values with commas between.
func list[T any](into *[]T, parse func(string) (T, error)) func(string) error {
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

func name(text string) (string, error) { return text, nil }

func number(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number", text)
	}
	return n, nil
}
