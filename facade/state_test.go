package facade_test

import (
	"bytes"
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
)

type mine struct {
	facade.MonoBehaviour
	blasts int
}

func (m *mine) Explode() { m.blasts++ }
func (m *mine) fizzle()  { m.blasts-- }

type bigMine struct {
	size int
	mine
}

func mineScene(options ...facade.Option) *facade.Scene {
	named := []facade.Option{facade.WithScriptState(), facade.WithScript[*mine]("Mine"), facade.WithScript[*bigMine]("BigMine")}
	return facade.NewScene(append(named, options...)...)
}

func TestMethodsAreSentAndCanBeSentOn(t *testing.T) {
	first := mineScene()
	script := &bigMine{size: 3}
	o := first.NewGameObject("Mine", script)
	script.Invoke(time.Second, script.Explode)
	script.Invoke(2*time.Second, o.Destroy)
	second := mineScene()
	third := mineScene()
	send(t, first, second)
	send(t, second, third)

	arrived := facade.GetComponent[*bigMine](third.Find("Mine"))
	third.Advance(1500 * time.Millisecond)
	expect.Equal(t, []int{script.blasts, arrived.blasts, arrived.size}, []int{0, 1, 3})
	third.Advance(time.Second)
	expect.Same(t, third.Find("Mine"), nil)
}

func TestWriteStateNamesTheObjectTheFieldAndTheWayOut(t *testing.T) {
	elsewhere := facade.NewScene().NewGameObject("Stranger")
	prefab := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject { return s.NewGameObject("Bullet") })
	numbers := []int{1, 2}
	for name, c := range map[string]struct {
		spoil    func(*facade.GameObject, *mine)
		mentions []string
	}{
		"a closure in a timer": {
			func(_ *facade.GameObject, m *mine) { m.Invoke(time.Second, func() {}) }, []string{"timer", "exported method"}},
		"an unexported handler": {
			func(_ *facade.GameObject, m *mine) { m.Invoke(time.Second, m.fizzle) }, []string{"fizzle", "exported method"}},
		"a closure in a subscription": {
			func(_ *facade.GameObject, m *mine) { facade.Subscribe(m, func(whisper) {}) }, []string{"whisper", "exported method"}},
		"a func field":     {holding(func() {}), []string{"Value", `state:"local"`}},
		"another scene":    {holding(elsewhere), []string{"Value", "Stranger"}},
		"a detached light": {holding(facade.NewLight()), []string{"Value", "attach it"}},
		"a prefab":         {holding(prefab), []string{"Value", "WithAsset"}},
		"an unknown type":  {holding[any](purse{}), []string{"Value", "purse", "WithType"}},
		"an inner pointer": {holding(struct {
			all []int
			one *int
		}{numbers, &numbers[1]}), []string{"Value.one", "keep an index"}},
		"a script by value": {func(o *facade.GameObject, _ *mine) {
			outer := &holder[mine]{}
			o.AddComponent(outer)
			o.AddComponent(&outer.Value)
		}, []string{"Value", "by value"}},
		"a button's func": {func(o *facade.GameObject, _ *mine) {
			o.AddComponent(facade.NewButton("Go", 10, 10))
			o.GetButton().SetOnClick(func() {})
		}, []string{"Callbacks", "WithLocal"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := mineScene()
			script := &mine{}
			c.spoil(s.NewGameObject("Culprit", script), script)
			var written bytes.Buffer
			expect.Error(t, s.Engine().WriteState(&written), append(c.mentions, `"Culprit"`)...)
			expect.Equal(t, written.Len(), 0)
		})
	}
}

func holding[T any](value T) func(*facade.GameObject, *mine) {
	return func(o *facade.GameObject, _ *mine) { o.AddComponent(&holder[T]{Value: value}) }
}

func TestReferencesLeadIntoTheReceiver(t *testing.T) {
	type references struct {
		Scene     *facade.Scene
		Random    *systems.Random
		Light     facade.Component
		Base      *mine
		Size      *int
		Gone      *facade.GameObject
		GoneLight *facade.Light
		Dead      *mine
	}
	options := facade.WithScript[*holder[references]]("Holder")
	from := mineScene(options)
	big := &bigMine{}
	lamp := from.NewGameObject("Lamp", facade.NewLight(), big)
	dead := &mine{blasts: 4}
	gone := from.NewGameObject("Gone", facade.NewLight(), dead)
	from.NewGameObject("Holder", &holder[references]{Value: references{from, from.Random(), lamp.GetLight(), &big.mine, &big.size, gone, gone.GetLight(), dead}})
	gone.OnDestroy()
	to := mineScene(options)
	send(t, from, to)

	got := facade.GetComponent[*holder[references]](to.Find("Holder")).Value
	arrived := facade.GetComponent[*bigMine](to.Find("Lamp"))
	expect.Same(t, got.Scene, to)
	expect.Same(t, got.Random, to.Random())
	expect.Same(t, got.Light, facade.Component(to.Find("Lamp").GetLight()))
	expect.Same(t, got.Base, &arrived.mine)
	expect.Same(t, got.Size, &arrived.size)
	expect.Equal(t, []any{got.Gone.IsDestroyed(), got.Gone.Entity(), got.Dead.blasts}, []any{true, gone.Entity(), 4})
	expect.Panic(t, func() { got.GoneLight.SetRange(1) }, `"Gone"`)
	expect.Same(t, got.Dead.Scene(), to)
	expect.Equal(t, got.Dead.Invoke(0, got.Dead.Explode).IsDone(), true)
	expect.Equal(t, to.Engine().Hash(), from.Engine().Hash())
}

func TestAnObjectThatTheReceiverHasTooKeepsItsAddress(t *testing.T) {
	from := mineScene()
	from.NewGameObject("Hero", &mine{blasts: 5}, facade.NewTransform(mgl32.Vec3{1, 2, 3}))
	from.NewGameObject("Tree")
	to := mineScene()
	script := &mine{}
	hero := to.NewGameObject("Hero", script)
	pose := hero.GetTransform()
	pose.Translate(up)
	other := to.NewGameObject("Rock", &mine{})
	restore := snapshotOf(t, to)
	send(t, from, to)

	expect.Same(t, to.Find("Hero"), hero)
	expect.Equal(t, []any{script.blasts, pose.GetPosition(), other.IsDestroyed()}, []any{5, mgl32.Vec3{1, 2, 3}, true})
	restore()
	expect.Equal(t, []any{script.blasts, pose.GetPosition(), other.IsDestroyed()}, []any{0, up, false})
}

func TestAStateNeedsTheSameKindOfScene(t *testing.T) {
	from := mineScene()
	from.NewGameObject("Mine", &mine{})
	state := stateOf(t, from)
	expect.Error(t, facade.NewScene(facade.WithScriptState()).Engine().ReadState(bytes.NewReader(state)), "Mine", "WithScript")
	expect.Error(t, facade.NewScene().Engine().ReadState(bytes.NewReader(state)), "WithScriptState")
	expect.Error(t, systems.NewEngine().ReadState(bytes.NewReader(state)), "scene")

	plain := facade.NewScene()
	plain.NewGameObject("Rock", facade.NewSphereCollider(1))
	other := facade.NewScene()
	send(t, plain, other)
	expect.Equal(t, other.Find("Rock").GetCollider().GetRadius(), 1)
	plain.NewGameObject("Mine", &mine{})
	expect.Error(t, writeError(plain), `"Mine"`, "WithScriptState")
}

type (
	oldHero struct {
		facade.MonoBehaviour
		HP, Mana int
		luck     float32
	}
	newHero struct {
		facade.MonoBehaviour
		Title  string
		Health int      `save:"was=HP"`
		_      struct{} `save:"was=Mana"`
		luck   float32
	}
)

func TestAStateOpensInAProgramWhoseScriptsHaveChanged(t *testing.T) {
	from := facade.NewScene(facade.WithScriptState(), facade.WithScript[*oldHero]("Hero"))
	from.NewGameObject("Hero", &oldHero{HP: 7, Mana: 3, luck: 0.5})
	to := facade.NewScene(facade.WithScriptState(), facade.WithScript[*newHero]("Knight"), facade.WithScript[*newHero]("Hero"))
	send(t, from, to)
	got := facade.GetComponent[*newHero](to.Find("Hero"))
	expect.Equal(t, []any{got.Title, got.Health, got.luck}, []any{"", 7, float32(0.5)})

	lacking := facade.NewScene(facade.WithScriptState(), facade.WithScript[*mine]("Hero"))
	expect.Error(t, lacking.Engine().ReadState(bytes.NewReader(stateOf(t, from))), "HP", "was=")
}

func TestDiffNamesTheEntityTheTypeAndTheField(t *testing.T) {
	a := newWanderers().populate(3)
	for range 10 {
		a.play()
	}
	b := newWanderers()
	send(t, a.Scene, b.Scene)
	expect.Same(t, differenceOf(t, a.Scene, b.Scene), nil)

	everyone := everyoneIn(b.Scene)
	script := everyone[len(everyone)-1]
	script.energy = -2
	found := differenceOf(t, a.Scene, b.Scene)
	expect.Equal(t, []any{found.Entity, found.Type, found.Field, found.B}, []any{script.GetGameObject().Entity(), "Wanderer", "energy", "-2"})

	floor := b.Find("Floor")
	floor.GetTransform().SetPosition(mgl32.Vec3{0, -0.25, 0})
	expect.Equal(t, differenceOf(t, a.Scene, b.Scene).String(),
		`"Floor" (`+floor.Entity().String()+"), transform.Position, [1]: -0.5 in the first state, and -0.25 in the second")
}

var rewriteState = flag.Bool("rewrite-state", false, "write testdata/version1.state again, which is only for a version that is not released")

// The fixture has every kind of the engine's own state, whose types' and fields' names are the format.
func TestAStateOfVersion1Opens(t *testing.T) {
	const path = "testdata/version1.state"
	if *rewriteState {
		expect.NoError(t, os.WriteFile(path, busyState(t, 5), 0o644))
	}
	state, err := os.ReadFile(path)
	expect.NoError(t, err)
	s := newWanderers()
	expect.NoError(t, s.Engine().ReadState(bytes.NewReader(state)))
	expect.Equal(t, []any{s.Clock().Frame(), s.Find("Floor").GetTransform().GetPosition()}, []any{uint64(30), mgl32.Vec3{0, -0.5, 0}})
	expect.Between(t, len(everyoneIn(s.Scene)), 4, 20)
	var lines []string
	for range 10 {
		lines = append(lines, s.play()...)
	}
	expect.Mentions(t, strings.Join(lines, "\n"), "Ring", "Hear", "OnAnimationEvent", "OnTrigger")
}

// A material with no name arrives as a new one, so the receiver's later objects no longer share it.
func TestDiffIgnoresWhichUnnamedMaterialsAreShared(t *testing.T) {
	build := func(first, second *asset.Material) *facade.Scene {
		s := facade.NewScene()
		s.NewGameObject("Old", facade.NewMeshRenderer(asset.Cube(), first))
		s.NewGameObject("New", facade.NewMeshRenderer(asset.Cube(), second))
		return s
	}
	shared := &asset.Material{}
	expect.Same(t, differenceOf(t, build(shared, shared), build(&asset.Material{}, shared)), nil)
}

type genericMine[T any] struct{ facade.MonoBehaviour }

func (*genericMine[T]) Explode() {}

func TestAMethodOfAGenericScriptIsRefusedAsThat(t *testing.T) {
	s := mineScene()
	script := &genericMine[int]{}
	s.NewGameObject("Mine", script)
	script.Invoke(time.Second, script.Explode)
	expect.Error(t, writeError(s), `"Mine"`, "not generic")
}
