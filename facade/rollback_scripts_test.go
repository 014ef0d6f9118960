package facade_test

import (
	"bytes"
	"io"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
)

const stateFrame = 20 * time.Millisecond

// holder is a script with one field of any type.
type holder[T any] struct {
	facade.MonoBehaviour
	Value T
}

// hookCounter counts its hooks in a place that no rollback reaches.
type hookCounter struct {
	facade.MonoBehaviour
	updates int
	hooks   *int `state:"local"`
}

func (c *hookCounter) Init()      { *c.hooks++ }
func (c *hookCounter) Start()     { *c.hooks++ }
func (c *hookCounter) OnDisable() { *c.hooks++ }
func (c *hookCounter) OnDestroy() { *c.hooks++ }
func (c *hookCounter) Update()    { c.updates++ }

func snapshotOf(t *testing.T, s *facade.Scene) (restore func()) {
	t.Helper()
	var snapshot systems.Snapshot
	expect.NoError(t, s.Engine().Snapshot(&snapshot))
	hash := s.Engine().Hash()
	return func() {
		t.Helper()
		expect.NoError(t, s.Engine().Restore(&snapshot))
		expect.Equal(t, s.Engine().Hash(), hash)
	}
}

func TestAScriptComesBackAtItsAddressAndOneMadeSinceGoesWithNoHook(t *testing.T) {
	s := facade.NewScene(facade.WithScriptState())
	hooks := 0
	old := &hookCounter{hooks: &hooks}
	o := s.NewGameObject("old", old)
	s.Step(stateFrame)
	restore := snapshotOf(t, s)

	o.Destroy()
	young := &hookCounter{hooks: &hooks}
	s.NewGameObject("young", young)
	s.Step(stateFrame)
	hooks = 0
	restore()
	s.Step(stateFrame)

	expect.Same(t, facade.GetComponent[*hookCounter](o), old)
	expect.Same(t, young.GetGameObject(), nil)
	expect.Equal(t, []int{old.updates, young.updates, hooks}, []int{2, 1, 0})
}

type satchel struct {
	Items  []string
	Counts map[string]int
	next   *satchel
}

func TestWhatAScriptRefersToIsPutBackInPlace(t *testing.T) {
	s := facade.NewScene(facade.WithScriptState())
	bag := &satchel{Items: []string{"rope"}, Counts: map[string]int{"rope": 1}}
	bag.next = bag
	counts := bag.Counts
	script := &holder[*satchel]{Value: bag}
	o := s.NewGameObject("hero", script)
	// The component shares the satchel, and the timer has captured it.
	facade.Data[*satchel](o).Set(bag)
	script.Invoke(time.Second, func() { bag.Items = append(bag.Items, "key") })
	restore := snapshotOf(t, s)

	bag.Items[0] = "knot"
	counts["knot"] = 2
	script.Value = nil
	s.Advance(2 * time.Second)
	restore()
	s.Advance(2 * time.Second)

	expect.Same(t, script.Value, bag)
	expect.Same(t, facade.Data[*satchel](o).Get(), bag)
	expect.Equal(t, bag.Items, []string{"rope", "key"})
	expect.Equal(t, counts, map[string]int{"rope": 1})
}

func TestAComponentThatWasNotAttachedIsDetachedAgain(t *testing.T) {
	s := facade.NewScene(facade.WithScriptState())
	script := &holder[*facade.Light]{Value: facade.NewPointLight(3)}
	spare := &holder[*facade.Transform]{Value: facade.NewTransform(mgl32.Vec3{1, 2, 3})}
	o := s.NewGameObject("lamp", script, spare)
	restore := snapshotOf(t, s)

	script.Value.SetRange(9)
	o.AddComponent(script.Value)
	o.AddComponent(spare.Value)
	spare.Value.SetPosition(mgl32.Vec3{})
	restore()

	expect.Same(t, script.Value.GetGameObject(), nil)
	expect.Equal(t, script.Value.GetRange(), 3)
	expect.Equal(t, spare.Value.GetPosition(), mgl32.Vec3{1, 2, 3})
	expect.Equal(t, script.GetTransform().GetPosition(), mgl32.Vec3{})
}

func TestHashSeesScriptsOnlyWithTheOption(t *testing.T) {
	changes := func(options ...facade.Option) (field, reference bool) {
		s := facade.NewScene(options...)
		number := &holder[int]{}
		target := &holder[*facade.GameObject]{Value: s.NewGameObject("first")}
		o := s.NewGameObject("second", number, target)
		before := s.Engine().Hash()
		number.Value++
		between := s.Engine().Hash()
		target.Value = o
		return between != before, s.Engine().Hash() != between
	}
	field, reference := changes()
	expect.Equal(t, []bool{field, reference}, []bool{false, false})
	field, reference = changes(facade.WithScriptState())
	expect.Equal(t, []bool{field, reference}, []bool{true, true})
}

type smoothed struct {
	facade.MonoBehaviour
	steps int
	drawn float32  `state:"local"`
	done  chan int `state:"local"`
}

func TestLocalFieldsAreNotHashedRewoundOrSent(t *testing.T) {
	build := func(drawn float32) (*facade.Scene, *smoothed) {
		s := facade.NewScene(facade.WithScriptState())
		script := &smoothed{drawn: drawn, done: make(chan int)}
		s.NewGameObject("ball", script)
		return s, script
	}
	s, script := build(1)
	restore := snapshotOf(t, s)
	script.drawn = 2
	script.steps = 5
	restore()
	expect.Equal(t, []any{script.steps, script.drawn}, []any{0, float32(2)})

	script.steps = 7
	other, twin := build(3)
	send(t, s, other)
	expect.Equal(t, []any{twin.steps, twin.drawn, twin.done != nil}, []any{7, float32(3), true})
	expect.Equal(t, other.Engine().Hash(), s.Engine().Hash())
}

func TestSnapshotNamesWhatItCannotCoverAndKeepsWhatItHeld(t *testing.T) {
	type pipes struct{ In []chan int }
	s := facade.NewScene(facade.WithScriptState())
	script := &holder[pipes]{}
	o := s.NewGameObject("Plumber", script)
	var snapshot systems.Snapshot
	expect.NoError(t, s.Engine().Snapshot(&snapshot))

	script.Value.In = []chan int{make(chan int)}
	expect.Error(t, s.Engine().Snapshot(&snapshot), `"Plumber"`, "Value.In", "chan int", `state:"local"`)
	expect.Error(t, writeError(s), `"Plumber"`, "Value.In[0]", "chan int", `state:"local"`)
	expect.NoError(t, s.Engine().Restore(&snapshot))
	expect.Equal(t, script.Value.In, nil)

	co := script.StartCoroutine(func(co *facade.Coroutine) {
		defer func() { script.Value.In = make([]chan int, 3) }()
		co.WaitForTime(time.Hour)
	})
	expect.Error(t, s.Engine().Snapshot(&snapshot), `"Plumber"`, "coroutine", "Invoke")
	expect.Error(t, writeError(s), `"Plumber"`, "coroutine", "Invoke")
	expect.NoError(t, s.Engine().Restore(&snapshot))
	expect.Equal(t, []any{co.IsDone(), len(script.Value.In)}, []any{true, 0})

	facade.Data[*pipes](o).Set(&script.Value)
	expect.Error(t, s.Engine().Snapshot(&snapshot), "pipes")
}

func TestAPointerFromAScriptIntoAResourcesSliceIsRefused(t *testing.T) {
	type scores struct{ all []int }
	s := facade.NewScene(facade.WithScriptState())
	resource := ecs.SetResource(s.World(), scores{[]int{1, 2, 3}})
	s.NewGameObject("hero", &holder[*int]{Value: &resource.all[1]})
	expect.Error(t, s.Engine().Snapshot(new(systems.Snapshot)), "points into")
}

func TestRollingScriptsBackAllocatesNothing(t *testing.T) {
	s := facade.NewScene(facade.WithScriptState())
	hooks := 0
	s.NewGameObject("floor", facade.NewBoxCollider(mgl32.Vec3{50, 1, 50}))
	for i := range 20 {
		list := &holder[[]int]{Value: []int{i}}
		s.NewGameObject("crate", &hookCounter{hooks: &hooks}, list, &quietListener{}, facade.NewRigidbody(),
			facade.NewBoxCollider(mgl32.Vec3{1, 1, 1}), facade.NewTransform(mgl32.Vec3{2 * float32(i-10), 1, 0}))
		list.InvokeRepeating(0, stateFrame, func() { list.Value[0]++ })
		facade.Subscribe(list, func(whisper) {})
	}
	s.Advance(10 * stateFrame)
	var snapshot systems.Snapshot
	round := func() {
		expect.NoError(t, s.Engine().Snapshot(&snapshot))
		s.Step(stateFrame)
		expect.NoError(t, s.Engine().Restore(&snapshot))
	}
	round()
	round()
	expect.NoAllocations(t, 10, round)
}

type quietListener struct{ facade.MonoBehaviour }

func (*quietListener) OnCollisionEnter(*facade.GameObject) {}

func TestAScriptInAPoolIsPutBackAsItWas(t *testing.T) {
	s := mineScene(facade.WithScript[*holder[[]*mine]]("Pool"))
	used := &mine{}
	fresh := &mine{}
	o := s.NewGameObject("Gun", &holder[[]*mine]{Value: []*mine{used, fresh}}, used)
	used.SetEnabled(false)
	o.RemoveComponent(used)
	before := stateOf(t, s)
	restore := snapshotOf(t, s)

	used.SetEnabled(true)
	fresh.SetEnabled(false)
	s.NewGameObject("Shot", used, fresh)
	restore()

	expect.Equal(t, []bool{used.IsEnabled(), fresh.IsEnabled()}, []bool{false, true})
	expect.Equal(t, stateOf(t, s), before)
}

// waker calls a func as it is enabled.
type waker struct {
	facade.MonoBehaviour
	call func()
}

func (w *waker) OnEnable() { w.call() }

func TestTheStateCannotBeCopiedOrReplacedInAHookBetweenSteps(t *testing.T) {
	s := facade.NewScene(facade.WithScriptState())
	var snapshot systems.Snapshot
	var state bytes.Buffer
	expect.NoError(t, s.Engine().Snapshot(&snapshot))
	expect.NoError(t, s.Engine().WriteState(&state))
	calls := 0
	try := func() {
		calls++
		expect.Error(t, s.Engine().Snapshot(new(systems.Snapshot)), "from a hook", "between steps")
		expect.Error(t, s.Engine().Restore(&snapshot), "from a hook")
		expect.Error(t, s.Engine().WriteState(io.Discard), "from a hook")
		expect.Error(t, s.Engine().ReadState(bytes.NewReader(state.Bytes())), "from a hook")
	}
	button := facade.NewButton("Load", 100, 40)
	button.SetOnClick(try)
	o := s.NewGameObject("Menu", button, &waker{call: try})
	button.Click()
	expect.Equal(t, calls, 2)
	expect.NoError(t, s.Engine().Restore(&snapshot))
	expect.Equal(t, o.IsDestroyed(), true)
}
