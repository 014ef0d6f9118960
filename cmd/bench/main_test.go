package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/facet/facet/internal/expect"
)

func bench(args string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	return run(strings.Fields(args), &out, &errs), out.String(), errs.String()
}

func TestJSONHasARowForEachCase(t *testing.T) {
	status, stdout, _ := bench("-workload move -layout classic,facade -n 10,20 -state churned -threads 2 -count 1 -json")
	expect.Equal(t, status, 0)
	var report struct {
		Machine map[string]any
		Rows    []map[string]any
	}
	expect.NoError(t, json.Unmarshal([]byte(stdout), &report))
	expect.Equal(t, len(report.Rows), 4)
	row := report.Rows[3]
	expect.Equal(t, []any{row["workload"], row["layout"], row["n"], row["state"], row["threads"], row["checksum"]},
		[]any{"move", "facade", 20.0, "churned", 2.0, report.Rows[2]["checksum"]})
	expect.Equal(t, row["ns_per_object"].(float64) > 0 && len(report.Machine) > 0, true)
}

func TestTextOutput(t *testing.T) {
	for args, want := range map[string]string{"-h": "-workload", "-list": "classic-tuned", "-n 10 -count 1": "against classic"} {
		status, stdout, _ := bench(args)
		expect.Equal(t, status, 0)
		expect.Mentions(t, stdout, want)
	}
}

func TestWrongCallsGiveTheValidChoices(t *testing.T) {
	for args, want := range map[string]string{
		"-layout fast": "classic, classic-tuned, facade", "-workload fly": "choose from move", "-state stale": "fresh, churned",
		"-n 0": "1 to 4000000", "-n many": "not a whole number", "-count -1": "1 to", "-threads 0": "1 to", "-speed": "-layout", "move": "-workload",
	} {
		status, stdout, stderr := bench(args)
		expect.Equal(t, []any{status, stdout, strings.Count(stderr, "\n")}, []any{2, "", 1})
		expect.Mentions(t, stderr, want)
	}
}
