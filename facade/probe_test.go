package facade_test

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

const frame = 20 * time.Millisecond

// stage is a scene whose probes write down their hooks.
type stage struct {
	*facade.Scene
	t   *testing.T
	log []string
}

func newStage(t *testing.T, options ...facade.Option) *stage {
	return &stage{Scene: facade.NewScene(options...), t: t}
}

// saw checks the hooks since the last check, given with spaces between.
func (s *stage) saw(want string) {
	s.t.Helper()
	expect.Equal(s.t, strings.Join(s.log, " "), want)
	s.log = nil
}

// settle runs a frame and forgets the hooks so far.
func (s *stage) settle() {
	s.Step(frame)
	s.log = nil
}

// tick runs a frame too short for a fixed step.
func (s *stage) tick() { s.Step(0) }

func (s *stage) probe(name string) *probe {
	return &probe{stage: s, name: name, on: map[string]func(){}}
}

// object returns a new object and its probe, both of the name.
func (s *stage) object(name string) (*facade.GameObject, *probe) {
	p := s.probe(name)
	return s.NewGameObject(name, p), p
}

func (s *stage) chain(objects ...*facade.GameObject) {
	s.t.Helper()
	for i := 1; i < len(objects); i++ {
		expect.NoError(s.t, objects[i].GetTransform().SetParentLocal(objects[i-1].GetTransform()))
	}
}

type probe struct {
	facade.MonoBehaviour
	stage *stage
	name  string
	order int
	on    map[string]func() // each runs once, in the hook of its name
}

func (p *probe) hook(name string) {
	p.stage.log = append(p.stage.log, p.name+"."+name)
	if action := p.on[name]; action != nil {
		delete(p.on, name)
		action()
	}
}

func (p *probe) ExecutionOrder() int                       { return p.order }
func (p *probe) Init()                                     { p.hook("Init") }
func (p *probe) OnEnable()                                 { p.hook("Enable") }
func (p *probe) Start()                                    { p.hook("Start") }
func (p *probe) FixedUpdate()                              { p.hook("Fixed") }
func (p *probe) Update()                                   { p.hook("Update") }
func (p *probe) OnDisable()                                { p.hook("Disable") }
func (p *probe) OnDestroy()                                { p.hook("Destroy") }
func (p *probe) OnCollisionEnter(other *facade.GameObject) { p.hook("Enter:" + other.GetName()) }
func (p *probe) OnCollision(other *facade.GameObject)      { p.hook("Stay:" + other.GetName()) }
func (p *probe) OnCollisionExit(other *facade.GameObject)  { p.hook("Exit:" + other.GetName()) }

// lateProbe is a probe with a LateUpdate too.
type lateProbe struct{ probe }

func (p *lateProbe) LateUpdate() { p.hook("Late") }

func expectVector(t *testing.T, got, want mgl32.Vec3) {
	t.Helper()
	expect.Near(t, got[:], want[:], 1e-4)
}
