package physics

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/versus"
)

// peer is another engine, running as a child process that obeys the commands of testdata/protocol.h.
// Between its turns it is blocked on its input.
type peer struct {
	b       *testing.B
	in      io.Writer
	answers *bufio.Reader
	scene   scene
}

func newPeer(b *testing.B, s scene, program string, arguments ...string) *peer {
	in, answers := versus.Start(b, program, arguments...)
	p := &peer{b: b, in: in, answers: answers, scene: s}
	p.sendScene(s)
	return p
}

func (p *peer) sendScene(s scene) {
	p.send("gravity", s.gravity)
	for _, mesh := range s.meshes {
		data := mesh.Data()
		p.send("mesh", len(data.Positions), data.Positions, len(data.Indices), data.Indices)
	}
	for _, t := range s.things {
		p.send("body", t.form, t.mesh, t.size, t.mass, t.position, t.rotation.W, t.rotation.V, t.velocity, friction)
	}
	for _, j := range s.joints {
		p.send("joint", j.hinge, j.parent, j.child, j.anchor, j.axis, j.lower, j.upper, j.cone)
	}
	for _, r := range s.rays {
		p.send("ray", r.origin, r.direction.Mul(rayLength))
	}
}

// bareNumbers turns what fmt prints into what a C++ stream reads.
var bareNumbers = strings.NewReplacer("[", "", "]", "", "true", "1", "false", "0")

func (p *peer) send(words ...any) {
	_, err := io.WriteString(p.in, bareNumbers.Replace(fmt.Sprintln(words...)))
	expect.NoError(p.b, err)
}

func (p *peer) receive(into ...any) {
	_, err := fmt.Fscan(p.answers, into...)
	expect.NoError(p.b, err)
}

func (p *peer) run(steps int) (took time.Duration) {
	if len(p.scene.rays) > 0 {
		p.send("cast", steps)
	} else {
		p.send("step", steps, stepTime.Seconds())
	}
	p.receive(&took)
	return took
}

func (p *peer) states() []state {
	p.send("states")
	states := make([]state, len(p.scene.things))
	for i := range states {
		s := &states[i]
		p.receive(&s.position[0], &s.position[1], &s.position[2])
		p.receive(&s.rotation.W, &s.rotation.V[0], &s.rotation.V[1], &s.rotation.V[2])
		p.receive(&s.velocity[0], &s.velocity[1], &s.velocity[2])
	}
	return states
}

func (p *peer) hits() []hit {
	p.send("hits")
	hits := make([]hit, len(p.scene.rays))
	for i := range hits {
		h := &hits[i]
		p.receive(&h.distance, &h.normal[0], &h.normal[1], &h.normal[2])
	}
	return hits
}
