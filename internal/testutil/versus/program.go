package versus

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// Compile builds a peer from testdata/NAME.cpp.
func Compile(b *testing.B, name string, flags ...string) (program string) {
	program = filepath.Join(b.TempDir(), name)
	arguments := append([]string{"-O3", "-std=c++17", "-o", program, filepath.Join("testdata", name+".cpp")}, flags...)
	if output, err := exec.Command("g++", arguments...).CombinedOutput(); err != nil {
		b.Fatalf("g++: %v\n%s", err, output)
	}
	return program
}

// Start runs a peer until the benchmark ends. The peer must exit when its input is closed.
func Start(b *testing.B, program string, arguments ...string) (commands io.Writer, answers *bufio.Reader) {
	child := exec.Command(program, arguments...)
	child.Stderr = os.Stderr
	in, err := child.StdinPipe()
	expect.NoError(b, err)
	out, err := child.StdoutPipe()
	expect.NoError(b, err)
	expect.NoError(b, child.Start())
	b.Cleanup(func() {
		expect.NoError(b, in.Close())
		expect.NoError(b, child.Wait())
	})
	return in, bufio.NewReader(out)
}
