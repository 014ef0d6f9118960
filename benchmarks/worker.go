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

// workerVariable makes the program a worker, which holds one case and runs it when asked. Requests come as JSON on
// its standard input, and it ends when that does.
const workerVariable = "FACET_BENCH_WORKER"

// request asks a worker to build its case, to time a collection, or else to take a sample.
type request struct {
	Build      *report.Case
	Collect    bool
	Profile    string // with Collect: where to write a CPU profile of the samples that follow
	SampleTime time.Duration
}

// response has the result of a request, or why it failed.
type response struct {
	Built      buildResult
	Collection time.Duration
	Sample     sample
	Failure    string
}

// serve is the main loop of a worker.
func serve(workloads []Workload) {
	signal.Ignore(os.Interrupt) // The parent gets the signal too, and decides what to do.
	requests := json.NewDecoder(os.Stdin)
	responses := json.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // What a workload prints must not get among the responses.
	defer pprof.StopCPUProfile()
	defer func() {
		if failure := recover(); failure != nil {
			_ = responses.Encode(response{Failure: fmt.Sprint(failure)}) // If this fails, there is nobody to tell.
		}
	}()

	var s *subject
	for {
		var r request
		if err := requests.Decode(&r); err != nil {
			return
		}
		var reply response
		switch {
		case r.Build != nil:
			w, layout := findCase(workloads, r.Build)
			s, reply.Built = newSubject(w, layout, r.Build.N, r.Build.Threads, r.Build.State)
		case r.Collect:
			reply.Collection = s.timeCollection()
			if err := startProfile(r.Profile); err != nil {
				reply.Failure = err.Error()
			}
		default:
			reply.Sample = s.takeSample(r.SampleTime)
		}
		if err := responses.Encode(reply); err != nil {
			return
		}
	}
}

func findCase(workloads []Workload, c *report.Case) (Workload, Layout) {
	i := slices.IndexFunc(workloads, func(w Workload) bool { return w.Name == c.Workload })
	layouts := workloads[i].Layouts
	j := slices.IndexFunc(layouts, func(l Layout) bool { return l.Name == c.Layout })
	return workloads[i], layouts[j]
}

// startProfile does nothing if the path is empty.
func startProfile(path string) error {
	if path == "" {
		return nil
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return pprof.StartCPUProfile(file)
}

// worker is the parent's handle on a worker process.
type worker struct {
	report.Case
	process   *exec.Cmd
	requests  io.WriteCloser
	responses *json.Decoder
}

func startWorker(ctx context.Context, c report.Case) (*worker, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.CommandContext(ctx, self)
	process.Env = append(os.Environ(), workerVariable+"=1")
	process.Stderr = os.Stderr
	stdin, errIn := process.StdinPipe()
	stdout, errOut := process.StdoutPipe()
	if err := errors.Join(errIn, errOut); err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	return &worker{Case: c, process: process, requests: stdin, responses: json.NewDecoder(stdout)}, nil
}

// ask sends a request, and waits for the response.
func (w *worker) ask(r request) (response, error) {
	var reply response
	err := json.NewEncoder(w.requests).Encode(r)
	if err == nil {
		err = w.responses.Decode(&reply)
	}
	if err != nil {
		return reply, fmt.Errorf("%v gave no answer (%w); it may have run out of memory, "+
			"or the program printed before benchmarks.Main", w.Case, err)
	}
	if reply.Failure != "" {
		return reply, fmt.Errorf("%v failed: %s", w.Case, reply.Failure)
	}
	return reply, nil
}

func (w *worker) stop() {
	_ = w.requests.Close()
	_ = w.process.Wait() // Any failure that matters has been reported by ask.
}
