package workloads

import (
	"bufio"
	"cmp"
	_ "embed" // for the C++ source
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/facet/facet/benchmarks"
)

//go:embed cpp/move.cpp
var cppSource string

func cppMovers() builders {
	return builders{
		"cpp-classic": func(n, _ int) population { return cppPopulation(n) },
		"cpp-entt":    func(n, _ int) population { return cppPopulation(n, "-DWITH_ENTT") },
	}
}

// startCPP compiles the harness and starts it. It ends with this process, whose pipe it reads.
func startCPP(flags []string) (*bufio.ReadWriter, error) {
	folder, err := os.MkdirTemp("", "facet-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "move")
	// Fused arithmetic would give other bits than Go's.
	flags = append(flags, "-std=c++20", "-O3", "-march=native", "-DNDEBUG", "-ffp-contract=off", "-o", program, "-x", "c++", "-")
	compiler := exec.Command(cmp.Or(os.Getenv("CXX"), "c++"), flags...)
	compiler.Stdin = strings.NewReader(cppSource)
	if output, err := compiler.CombinedOutput(); err != nil {
		firstLine, _, _ := strings.Cut(string(output), "\n")
		return nil, fmt.Errorf("%w: %s; it needs a C++20 compiler, and for EnTT the folder of its headers in CPATH", err, firstLine)
	}

	process := exec.Command(program)
	in, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	return bufio.NewReadWriter(bufio.NewReader(out), bufio.NewWriter(in)), nil
}

// cppPopulation drives the harness through its pipes. Each command is a letter and a number; cpp/move.cpp reads them.
func cppPopulation(n int, flags ...string) population {
	check := func(err error) {
		if err != nil {
			panic(fmt.Sprint("the C++ harness: ", err))
		}
	}
	pipe, err := startCPP(flags)
	check(err)
	send := func(command rune, place int) {
		check(binary.Write(pipe, binary.NativeEndian, []uint32{uint32(command), uint32(place)}))
	}
	ask := func(command rune, answer any) {
		send(command, 0)
		check(pipe.Flush())
		check(binary.Read(pipe, binary.NativeEndian, answer))
	}

	send('n', n)
	var frame int64
	return population{
		Spawn: func(place int, b *body) {
			send('+', place)
			world := matrixOf(b)
			fields := [...][]float32{b.Position[:], b.Velocity[:], b.Scale[:], {b.Rotation.W}, b.Rotation.V[:], world[:]}
			for _, numbers := range fields {
				check(binary.Write(pipe, binary.NativeEndian, numbers))
			}
		},
		Destroy: func(place int) { send('-', place) },
		Settle:  func() { send('s', 0) },
		Frame:   func() { ask('f', &frame) },
		Result: func(sum *checksum) {
			matrices := make([]float32, n*len(matrix{}))
			ask('m', matrices)
			sum.Add(matrices...)
		},
		Outside: &benchmarks.Outside{
			FrameTime: func() time.Duration { return time.Duration(frame) },
			Bytes: func() (bytes uint64) {
				ask('b', &bytes)
				return bytes
			},
		},
	}
}
