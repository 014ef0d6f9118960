package benchmarks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/facet/facet/benchmarks/internal/report"
)

// workerVariable makes the program a worker, which holds one case and runs it when asked. Orders come as JSON on
// its standard input, and it ends when that does.
const workerVariable = "FACET_BENCH_WORKER"

type order struct {
	Build   *report.Case
	Profile string // with Collect: where to write a CPU profile of the turns
	Collect bool
	Turn    time.Duration
}

type answer struct {
	Built      built
	Collection time.Duration
	Sample     sample
	Failure    string
}

func serve(workloads []Workload) {
	signal.Ignore(os.Interrupt) // the parent hears it too, and decides
	orders := json.NewDecoder(os.Stdin)
	answers := json.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // so that a workload may print
	defer pprof.StopCPUProfile()
	defer func() {
		if failure := recover(); failure != nil {
			_ = answers.Encode(answer{Failure: fmt.Sprint(failure)}) // nobody else is there to tell
		}
	}()
	var s *subject
	for {
		var o order
		var a answer
		switch err := orders.Decode(&o); {
		case err != nil:
			return
		case o.Build != nil:
			c := o.Build
			w := workloads[slices.IndexFunc(workloads, func(w Workload) bool { return w.Name == c.Workload })]
			s, a.Built = newSubject(w, w.Layouts[slices.IndexFunc(w.Layouts, func(l Layout) bool { return l.Name == c.Layout })], c.N, c.Threads, c.State)
		case o.Collect:
			a.Collection = s.timeCollection()
			a.Failure = startProfile(o.Profile)
		default:
			a.Sample = s.turn(o.Turn)
		}
		if answers.Encode(a) != nil {
			return
		}
	}
}

func startProfile(path string) (failure string) {
	if path == "" {
		return ""
	}
	file, err := os.Create(path)
	if err == nil {
		err = pprof.StartCPUProfile(file)
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

// worker is the parent's end.
type worker struct {
	report.Case
	process *exec.Cmd
	orders  io.WriteCloser
	answers *json.Decoder
}

func startWorker(ctx context.Context, c report.Case) (*worker, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	w := &worker{Case: c, process: exec.CommandContext(ctx, self)}
	w.process.Env, w.process.Stderr = append(os.Environ(), workerVariable+"=1"), os.Stderr
	orders, errIn := w.process.StdinPipe()
	answers, errOut := w.process.StdoutPipe()
	if err := errors.Join(errIn, errOut); err != nil {
		return nil, err
	}
	w.orders, w.answers = orders, json.NewDecoder(answers)
	return w, w.process.Start()
}

func (w *worker) ask(o order) (a answer, err error) {
	if err = json.NewEncoder(w.orders).Encode(o); err == nil {
		err = w.answers.Decode(&a)
	}
	if err != nil {
		return a, fmt.Errorf("%v gave no answer (%w); it may have run out of memory, or the program printed before benchmarks.Main", w.Case, err)
	} else if a.Failure != "" {
		return a, fmt.Errorf("%v failed: %s", w.Case, a.Failure)
	}
	return a, nil
}

func (w *worker) stop() {
	_ = w.orders.Close()
	_ = w.process.Wait() // ask has told of any failure that matters
}
