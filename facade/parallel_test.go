package facade_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

type stamina struct{ Left int }

// follower walks to a goal in world space until it is spent, and then makes way for another.
type follower struct {
	facade.ParallelBehaviour
	Goal    *facade.Transform
	stamina facade.DataHandle[stamina]
}

func (f *follower) Init() {
	f.stamina = facade.Data[stamina](f.GetGameObject())
	f.stamina.Set(stamina{2 + f.Scene().Random().IntN(20)})
}

func (f *follower) Update() {
	t := f.GetTransform()
	t.Translate(f.Goal.GetPosition().Sub(t.GetPosition()).Mul(f.DeltaTime()))
	t.Rotate(mgl32.Vec3{0, 1, 0}, f.DeltaTime())
	f.stamina.Edit().Left--
	if f.stamina.Get().Left == 0 {
		f.Later(f.retire)
	}
}

func (f *follower) retire() {
	f.Scene().NewGameObject("Heir", &follower{Goal: f.Goal})
	f.GetGameObject().Destroy()
}

type swelling struct{ facade.ParallelBehaviour }

func (s *swelling) Update() {
	t := s.GetTransform()
	t.SetLocalScale(t.GetLocalScale().Mul(1 + t.GetPosition().Len()/1000))
}

func followersScene(t *testing.T, n int, options ...systems.Option) *facade.Scene {
	scene := facade.NewScene(facade.WithEngineOptions(options...))
	goal := scene.NewGameObject("Goal", facade.NewTransform(mgl32.Vec3{5, 0, 5})).GetTransform()
	var last *facade.Transform
	for i := range n {
		o := scene.NewGameObject("Follower", facade.NewTransform(mgl32.Vec3{float32(i % 50), 0, 0}), &follower{Goal: goal})
		if i%3 == 0 {
			o.AddComponent(&swelling{})
		}
		if i%7 > 4 {
			expect.NoError(t, last.SetParent(o.GetTransform())) // The child's script is the older one.
		}
		last = o.GetTransform()
	}
	return scene
}

func TestParallelScriptsGiveOneResultAtAnyWorkerCount(t *testing.T) {
	run := func(options ...systems.Option) uint64 {
		scene := followersScene(t, 400, options...)
		scene.Advance(8 * frame)
		matrices := ecs.Read[transform.WorldMatrix](scene.World())
		heirs := scene.FindAll("Heir")
		expect.Between(t, len(heirs), 50, 250)
		for _, o := range append(heirs, scene.FindAll("Follower")...) {
			expect.Equal(t, matrices.Of(o.Entity()).Mat4(), o.GetTransform().GetWorldMatrix())
		}
		return scene.World().Hash()
	}
	want := run(systems.WithWorkers(1))
	expect.Equal(t, run(systems.WithWorkers(2)), want)
	expect.Equal(t, run(systems.WithWorkers(8)), want)
	expect.Equal(t, run(systems.WithAccessChecks()), want)
}

// daring does what it is told in its Update.
type daring struct {
	facade.ParallelBehaviour
	Count int
	do    func(*daring)
}

func (d *daring) Update() {
	if d.do != nil {
		d.do(d)
	}
}

func TestParallelScriptsReallyRunSideBySideAndMarkOnlyTheirRows(t *testing.T) {
	scene := facade.NewScene(facade.WithEngineOptions(systems.WithWorkers(2)))
	handshake := make(chan bool)
	var want [3][]ecs.Entity
	for i := range 200 {
		d := &daring{}
		o := scene.NewGameObject("o", d)
		switch i {
		case 0:
			d.do = func(*daring) { handshake <- true }
		case 199:
			d.do = func(*daring) { <-handshake }
		case 7, 8, 64, 130:
			d.do = func(d *daring) { d.GetTransform().Translate(mgl32.Vec3{1, 0, 0}) }
			want[0] = append(want[0], o.Entity())
		case 9, 63:
			d.do = func(d *daring) { d.GetTransform().Rotate(mgl32.Vec3{1, 0, 0}, 1) }
			want[1] = append(want[1], o.Entity())
		case 10, 198:
			d.do = func(d *daring) { d.GetTransform().SetLocalScale(mgl32.Vec3{2, 2, 2}) }
			want[2] = append(want[2], o.Entity())
		}
		o.GetTransform().GetPosition() // This opens the short path.
	}
	w := scene.World()
	var queries []*ecs.Query
	for _, term := range []ecs.Term{ecs.Changed[transform.Position](w), ecs.Changed[transform.Rotation](w), ecs.Changed[transform.Scale](w)} {
		queries = append(queries, w.Query(term))
		queries[len(queries)-1].Changes()
	}
	scene.Step(0)
	for i, query := range queries {
		expect.Equal(t, query.Changes().Changed, want[i])
	}
}

func TestParallelScriptsComeFirstAndLaterKeepsTheirOrder(t *testing.T) {
	s := newStage(t, facade.WithEngineOptions(systems.WithWorkers(4)))
	s.object("serial")
	s.settle()
	for i := range 3 {
		s.NewGameObject("o", &daring{do: func(d *daring) {
			d.Later(func() { s.log = append(s.log, fmt.Sprint(i, "a")) })
			d.Later(func() { s.log = append(s.log, fmt.Sprint(i, "b")) })
		}})
	}
	s.tick()
	s.saw("0a 0b 1a 1b 2a 2b serial.Update")
}

func TestEveryParallelScriptRunsThoughSomePanic(t *testing.T) {
	var log strings.Builder
	scene := facade.NewScene(facade.WithPanicLog(&log), facade.WithEngineOptions(systems.WithWorkers(4)))
	var all []*daring
	for i := range 100 {
		all = append(all, &daring{do: func(d *daring) {
			d.Count++
			if i%40 == 9 {
				panic("oops")
			}
		}})
		scene.NewGameObject(fmt.Sprint("o", i), all[i])
	}
	scene.Step(0)
	for _, d := range all {
		expect.Equal(t, d.Count, 1)
	}
	var culprits []string
	for line := range strings.Lines(log.String()) {
		if _, rest, found := strings.Cut(line, "Update of *facade_test.daring on "); found {
			culprits = append(culprits, strings.Fields(rest)[0])
		}
	}
	expect.Equal(t, culprits, []string{`"o9"`, `"o49"`, `"o89"`})
}

func TestAParallelScriptThatBreaksItsWordIsCaught(t *testing.T) {
	type world struct {
		other  *daring
		still  *facade.GameObject
		random *systems.Random
	}
	for name, test := range map[string]struct {
		needsChecks bool
		do          func(*daring, world)
		want        string
	}{
		"destroy":    {false, func(d *daring, _ world) { d.GetGameObject().Destroy() }, "Destroy is not allowed"},
		"spawn":      {false, func(d *daring, _ world) { d.Scene().NewGameObject("") }, "NewGameObject is not allowed"},
		"new data":   {false, func(d *daring, _ world) { facade.Data[Health](d.GetGameObject()).Set(Health{}) }, "not allowed"},
		"deactivate": {false, func(d *daring, _ world) { d.GetGameObject().SetActive(false) }, "structural change"},
		"random":     {false, func(d *daring, _ world) { d.Scene().Random() }, "Random is not allowed"},
		"send":       {false, func(d *daring, _ world) { facade.Send(d.Scene(), 1) }, "Send is not allowed"},
		"timer":      {false, func(d *daring, _ world) { d.Invoke(0, func() {}) }, "Invoke is not allowed"},
		"ray":        {false, func(d *daring, _ world) { d.Scene().Raycast(mgl32.Vec3{}, mgl32.Vec3{1}, 1) }, "physics query"},
		"rename":     {false, func(_ *daring, w world) { w.still.SetName("") }, "SetName of another object"},

		"move another":   {true, func(_ *daring, w world) { w.still.GetTransform().Translate(mgl32.Vec3{1}) }, "writing the component transform.Position of another"},
		"read a mover":   {true, func(_ *daring, w world) { w.other.GetTransform().GetPosition() }, "reading the component transform.Position"},
		"another's data": {true, func(_ *daring, w world) { facade.Data[stamina](w.still).Edit().Left++ }, "writing the component facade_test.stamina"},
		"another script": {true, func(_ *daring, w world) { w.other.Count++ }, "written by a parallel script of another object"},
		"kept random":    {true, func(_ *daring, w world) { w.random.IntN(5) }, "changed a resource"},
	} {
		t.Run(name, func(t *testing.T) {
			option := systems.WithWorkers(1)
			if test.needsChecks {
				option = systems.WithAccessChecks()
			}
			scene := facade.NewScene(facade.WithEngineOptions(option))
			w := world{other: &daring{}, still: scene.NewGameObject("still"), random: scene.Random()}
			w.still.GetTransform().GetPosition()
			facade.Data[stamina](w.still).Set(stamina{})
			culprit := &daring{do: func(d *daring) { test.do(d, w) }}
			scene.NewGameObject("culprit", culprit)
			scene.NewGameObject("other", w.other)
			expect.Panic(t, func() { scene.Step(0) }, test.want, "Later", "Update of *facade_test.daring")

			culprit.do = nil
			scene.Step(0)
			scene.NewGameObject("the scene is still usable")
		})
	}
}

func TestASteadyFrameOfParallelScriptsAllocatesNothing(t *testing.T) {
	scene := facade.NewScene(facade.WithEngineOptions(systems.WithWorkers(2)))
	prefab := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject { return s.NewGameObject("o", &swelling{}) })
	scene.InstantiateMany(prefab, make([]facade.Placement, 20_000))
	scene.Advance(20 * frame)
	expect.NoAllocations(t, 10, func() { scene.Step(frame) })
}

// The race detector would find it if the children stored anything in their parent.
func TestParallelChildrenMayReadTheirParent(t *testing.T) {
	for _, option := range []systems.Option{systems.WithWorkers(4), systems.WithAccessChecks()} {
		scene := facade.NewScene(facade.WithEngineOptions(option))
		leader := &daring{}
		parent := scene.NewGameObject("Parent", facade.NewTransform(mgl32.Vec3{7, 0, 0}), leader)
		var children []*daring
		for i := range 200 {
			children = append(children, &daring{do: func(d *daring) { d.Count = int(leader.GetTransform().GetPosition()[0]) }})
			expect.NoError(t, scene.NewGameObject("Child", children[i]).GetTransform().SetParent(parent.GetTransform()))
		}
		facade.Data[stamina](parent).Set(stamina{}) // This moves its row.
		scene.Step(0)
		for _, child := range children {
			expect.Equal(t, child.Count, 7)
		}
	}
}
