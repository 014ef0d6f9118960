package classic_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

// object is what the two APIs have in common.
type object interface {
	Destroy()
	IsDestroyed() bool
	SetActive(bool)
}

type pose interface {
	Translate(mgl32.Vec3)
	SetLocalPosition(mgl32.Vec3)
	SetLocalRotation(mgl32.Quat)
	SetLocalScale(mgl32.Vec3)
}

// side is one of the two engines, with the calls that differ in type.
type side struct {
	objects []object
	log     []hookCall
	scripts int
	// pending runs inside the next Update of any script.
	pending []func(*side)

	spawn     func() object
	addScript func(object, recorder)
	running   func(object) bool
	pose      func(object) pose
	setParent func(child, parent object) bool
	matrix    func(object) mgl32.Mat3x4
	step      func(time.Duration)
}

type hookCall struct {
	object, script int
	hook           string
}

type recorder func(hook string)

type classicScript struct {
	classic.MonoBehaviour
	record recorder
}

func (s *classicScript) Init()        { s.record("Init") }
func (s *classicScript) Start()       { s.record("Start") }
func (s *classicScript) FixedUpdate() { s.record(fmt.Sprint("FixedUpdate ", s.DeltaTime())) }
func (s *classicScript) Update()      { s.record("Update") }
func (s *classicScript) LateUpdate()  { s.record(fmt.Sprint("LateUpdate ", s.DeltaTime())) }
func (s *classicScript) OnDestroy()   { s.record("OnDestroy") }

type facadeScript struct {
	facade.MonoBehaviour
	record recorder
}

func (s *facadeScript) Init()        { s.record("Init") }
func (s *facadeScript) Start()       { s.record("Start") }
func (s *facadeScript) FixedUpdate() { s.record(fmt.Sprint("FixedUpdate ", s.DeltaTime())) }
func (s *facadeScript) Update()      { s.record("Update") }
func (s *facadeScript) LateUpdate()  { s.record(fmt.Sprint("LateUpdate ", s.DeltaTime())) }
func (s *facadeScript) OnDestroy()   { s.record("OnDestroy") }

func classicSide(scene *classic.Scene) *side {
	own := func(o object) *classic.GameObject { return o.(*classic.GameObject) }
	return &side{
		spawn:     func() object { return scene.NewGameObject("o") },
		addScript: func(o object, record recorder) { own(o).AddComponent(&classicScript{record: record}) },
		running:   func(o object) bool { return own(o).IsRunning() },
		pose:      func(o object) pose { return own(o).GetTransform() },
		matrix:    func(o object) mgl32.Mat3x4 { return *own(o).GetTransform().GetWorldMatrix() },
		step:      scene.Step,
		setParent: func(child, parent object) bool {
			if parent == nil {
				return own(child).GetTransform().SetParentLocal(nil)
			}
			return own(child).GetTransform().SetParentLocal(own(parent).GetTransform())
		},
	}
}

func facadeSide(scene *facade.Scene) *side {
	own := func(o object) *facade.GameObject { return o.(*facade.GameObject) }
	stored := ecs.Read[transform.WorldMatrix](scene.World())
	return &side{
		spawn:     func() object { return scene.NewGameObject("o") },
		addScript: func(o object, record recorder) { own(o).AddComponent(&facadeScript{record: record}) },
		running:   func(o object) bool { return own(o).IsActiveInHierarchy() },
		pose:      func(o object) pose { return own(o).GetTransform() },
		matrix:    func(o object) mgl32.Mat3x4 { return mgl32.Mat3x4(*stored.Of(own(o).Entity())) },
		step:      scene.Step,
		setParent: func(child, parent object) bool {
			var above *facade.Transform
			if parent != nil {
				above = own(parent).GetTransform()
			}
			return own(child).GetTransform().SetParentLocal(above) == nil
		},
	}
}

func (s *side) attach(index int) {
	s.scripts++
	script := s.scripts
	s.addScript(s.objects[index], func(hook string) {
		s.log = append(s.log, hookCall{index, script, hook})
		for hook == "Update" && len(s.pending) > 0 {
			operation := s.pending[0]
			s.pending = s.pending[1:]
			operation(s)
		}
	})
}

func drawVector(t *rapid.T, low, high int) (v mgl32.Vec3) {
	for i := range v {
		v[i] = float32(rapid.IntRange(low, high).Draw(t, "eighths")) / 8
	}
	return v
}

// drawOperation returns a call to make on either side. With anywhere, scripts are also added to old objects.
func drawOperation(t *rapid.T, anywhere bool) func(*side) {
	kind := rapid.IntRange(0, 11).Draw(t, "kind")
	first := rapid.IntRange(0, 30).Draw(t, "object")
	second := rapid.IntRange(0, 30).Draw(t, "other")
	v := drawVector(t, -16, 16)
	scale := drawVector(t, 6, 10)
	flag := rapid.Bool().Draw(t, "flag")
	return func(s *side) {
		if kind < 3 || len(s.objects) == 0 {
			s.objects = append(s.objects, s.spawn())
			for range kind {
				s.attach(len(s.objects) - 1)
			}
			return
		}
		o := s.objects[first%len(s.objects)]
		other := s.objects[second%len(s.objects)]
		switch {
		case o.IsDestroyed() || other.IsDestroyed():
		case kind == 3 && anywhere && s.running(o):
			s.attach(first % len(s.objects))
		case kind == 4:
			o.SetActive(flag)
		case kind == 5 && flag:
			o.Destroy()
		case kind == 6:
			s.setParent(o, nil)
		case kind == 7 || kind == 8:
			s.log = append(s.log, hookCall{hook: fmt.Sprint("parent accepted: ", s.setParent(o, other))})
		case kind == 9:
			s.pose(o).SetLocalRotation(spatial.AxisAngle(v, 1))
			s.pose(o).SetLocalScale(scale)
		case kind == 10:
			s.pose(o).SetLocalPosition(v)
		default:
			s.pose(o).Translate(v)
		}
	}
}

// A walk runs scripts object by object, and the facade in the order added. Those are one order
// while only new objects get scripts. Otherwise only each object's own hooks have one order in both.
func TestFacadeAgreesWithClassic(t *testing.T) {
	for name, test := range map[string]struct {
		scene               func() *classic.Scene
		anywhere, perObject bool
	}{
		"walk":                       {classic.NewScene, false, false},
		"walk, scripts added later":  {classic.NewScene, true, true},
		"tuned, scripts added later": {classic.NewTunedScene, true, false},
	} {
		t.Run(name, func(t *testing.T) {
			seeded.Check(t, func(t *rapid.T) {
				sides := []*side{classicSide(test.scene()), facadeSide(facade.NewScene())}
				for range 30 {
					outside := drawOperation(t, test.anywhere)
					inside := drawOperation(t, test.anywhere)
					dt := time.Duration(rapid.IntRange(0, 45).Draw(t, "ms")) * time.Millisecond
					for _, s := range sides {
						s.log = nil
						s.pending = []func(*side){inside}
						outside(s)
						if test.perObject {
							s.pending = nil
							inside(s)
						}
						s.step(dt)
						if test.perObject {
							slices.SortStableFunc(s.log, func(a, b hookCall) int { return a.object - b.object })
						}
					}
					expect.Equal(t, sides[1].log, sides[0].log)
					comparePoses(t, sides[1], sides[0])
				}
			})
		})
	}
}

func comparePoses(t *rapid.T, got, want *side) {
	for i, o := range want.objects {
		expect.Same(t, got.objects[i].IsDestroyed(), o.IsDestroyed())
		if !o.IsDestroyed() {
			gotMatrix := got.matrix(got.objects[i])
			wantMatrix := want.matrix(o)
			expect.Near(t, gotMatrix[:], wantMatrix[:], 1e-3)
		}
	}
}
