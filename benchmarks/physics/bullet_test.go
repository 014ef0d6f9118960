package physics

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

// bullet is testdata/bullet.cpp, running as a child process.
type bullet struct {
	b       *testing.B
	in      io.Writer
	answers *bufio.Reader
	bodies  int
}

func buildBullet(b *testing.B) (program string) {
	flags, err := exec.Command("pkg-config", "--cflags", "--libs", "bullet").Output()
	_, missing := exec.LookPath("g++")
	if err != nil || missing != nil {
		b.Skip("Bullet is optional and not installed; on Debian: apt-get install g++ pkg-config libbullet-dev")
	}
	program = filepath.Join(b.TempDir(), "bullet")
	arguments := append([]string{"-O3", "-std=c++17", "-o", program, "testdata/bullet.cpp"}, strings.Fields(string(flags))...)
	if output, err := exec.Command("g++", arguments...).CombinedOutput(); err != nil {
		b.Fatalf("g++: %v\n%s", err, output)
	}
	return program
}

func newBullet(b *testing.B, program string, s scene) *bullet {
	child := exec.Command(program)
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
	fmt.Fprintln(in, "gravity", s.gravity)
	for _, t := range s.things {
		line := fmt.Sprintln("body", t.sphere, t.mass, t.size, t.position, t.velocity, friction)
		fmt.Fprint(in, strings.NewReplacer("[", "", "]", "", "true", "1", "false", "0").Replace(line))
	}
	return &bullet{b: b, in: in, answers: bufio.NewReader(out), bodies: len(s.things)}
}

func (p *bullet) run(steps int) (took time.Duration) {
	fmt.Fprintln(p.in, "step", steps, stepTime.Seconds())
	_, err := fmt.Fscan(p.answers, &took)
	expect.NoError(p.b, err)
	return took
}

func (p *bullet) places() []mgl32.Vec3 {
	fmt.Fprintln(p.in, "places")
	places := make([]mgl32.Vec3, p.bodies)
	for i := range places {
		_, err := fmt.Fscan(p.answers, &places[i][0], &places[i][1], &places[i][2])
		expect.NoError(p.b, err)
	}
	return places
}
