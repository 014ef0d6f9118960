package facade_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
)

type cargoKind uint8

// crate has defaults that are not zero, and a check.
type crate struct {
	Kind   cargoKind
	Weight float32
	Labels []string
	Corner [1]struct{ Dents int }
	Owner  ecs.Entity
}

func (crate) Describe() component.Description {
	return component.Description{
		Name:    "Crate",
		Plugin:  "cargo",
		Default: crate{Weight: 5, Labels: []string{"fragile"}, Corner: [1]struct{ Dents int }{{2}}},
		Hints:   []component.Hint{{Field: "Kind", Enum: []string{"Empty", "Tea", "Powder"}}},
	}
}

func (c *crate) Check() error {
	if !(c.Weight > 0) {
		return fmt.Errorf("the Weight is %v; give one above 0", c.Weight)
	}
	return nil
}

// ballast is stored as a share of its own entity's crate or, with none, of its parent's.
type ballast struct{ weight float32 }

func crateAround(at component.Context) *crate {
	if own, ok := at.Sibling("Crate").(*crate); ok {
		return own
	}
	parent, _ := at.OfParent("Crate").(*crate)
	return parent
}

func (ballast) Describe() component.Description {
	store := func(at component.Context, b *ballast) float32 {
		if c := crateAround(at); c != nil {
			return b.weight / c.Weight
		}
		return 0
	}
	restore := func(at component.Context, share *float32) (ballast, error) {
		if c := crateAround(at); c != nil {
			return ballast{*share * c.Weight}, nil
		}
		return ballast{}, errors.New("there is no crate")
	}
	return component.Description{Name: "Ballast", Default: ballast{}, Stored: component.StoredAs(store, restore)}
}

// chicken and egg each read the other while they load.
type (
	chicken struct{}
	egg     struct{}
)

func reading[T component.Described](name, other string) component.Description {
	var zero T
	store := func(component.Context, *T) int { return 0 }
	restore := func(at component.Context, _ *int) (T, error) {
		at.Sibling(other)
		return zero, nil
	}
	return component.Description{Name: name, Default: zero, Stored: component.StoredAs(store, restore)}
}

func (chicken) Describe() component.Description { return reading[chicken]("Chicken", "Egg") }
func (egg) Describe() component.Description     { return reading[egg]("Egg", "Chicken") }

var withCargo = facade.WithEngineOptions(systems.WithPlugins(systems.Plugin{
	Name:       "cargo",
	Components: []component.Described{crate{}, ballast{}, chicken{}, egg{}},
}))

func loadObjects(scene *facade.Scene, objects string) error {
	return scene.Load(strings.NewReader(`{"format": "facet-scene", "version": 1, "objects": [` + "\n" + objects + "]}"))
}

func TestAPluginsComponentSavesByItsDescription(t *testing.T) {
	scene := facade.NewScene(withCargo)
	captain := scene.NewGameObject("Captain")
	facade.Data[crate](scene.NewGameObject("Usual")).Edit().Kind = 1
	facade.Data[crate](scene.NewGameObject("Bare")).Set(crate{Weight: 9, Owner: captain.Entity()})
	var file bytes.Buffer
	expect.NoError(t, scene.Save(&file))
	expect.Mentions(t, strings.Join(strings.Fields(file.String()), ""), `"Crate":{"Kind":"Tea","Labels":["fragile"]}`)

	loaded := facade.NewScene(withCargo)
	loaded.NewGameObject("This one shifts the entities")
	expect.NoError(t, loaded.Load(&file))
	expect.Equal(t, facade.Data[crate](loaded.Find("Usual")).Get(), facade.Data[crate](scene.Find("Usual")).Get())
	expect.Equal(t, facade.Data[crate](loaded.Find("Bare")).Get(), crate{Weight: 9, Owner: loaded.Find("Captain").Entity()})
}

func TestAPluginsComponentHasOneCheck(t *testing.T) {
	const problem = "the Weight is -1; give one above 0"
	scene := facade.NewScene(withCargo)
	handle := facade.Data[crate](scene.NewGameObject("Box"))
	expect.Panic(t, func() { handle.Set(crate{Weight: -1}) }, `"Box"`, problem)
	expect.Equal(t, handle.Has(), false)
	handle.Set(crate{Weight: 2})
	expect.Panic(t, func() { handle.Set(crate{Weight: -1}) }, problem)
	expect.Equal(t, handle.Get().Weight, 2)
	expect.NoAllocations(t, 10, func() { handle.Set(crate{Weight: 3}) })

	expect.Error(t, loadObjects(scene, `{"components": {"Crate": {"Weight": -1}}}`), "line 2", problem)
	handle.Edit().Weight = -1
	expect.Error(t, scene.Save(&bytes.Buffer{}), `"Box"`, problem)
}

func TestAStoredFormReadsComponentsThatComeLaterInTheFile(t *testing.T) {
	scene := facade.NewScene(withCargo)
	expect.NoError(t, loadObjects(scene, `
		{"name": "Early", "parent": "Ship", "components": {"Ballast": 0.25}},
		{"name": "Ship", "components": {"Ballast": 0.5, "Crate": {"Weight": 8}}},
		{"name": "Late", "parent": "Ship", "components": {"Ballast": 2}}`))
	for name, weight := range map[string]float32{"Early": 2, "Ship": 4, "Late": 16} {
		expect.Equal(t, facade.Data[ballast](scene.Find(name)).Get().weight, weight)
	}

	expect.Error(t, loadObjects(scene, `{"name": "Child", "parent": "Raft", "components": {"Ballast": 1}},
		{"name": "Raft", "components": {"Crate": {"Weight": 0}}}`), "line 3", `the object "Raft": Crate: the Weight is 0`)
	expect.Error(t, loadObjects(scene, `{"components": {"Egg": 0, "Chicken": 0}}`), "wait for each other")
	expect.Equal(t, scene.World().Len(), 3)
}

func TestAComponentWhosePluginIsLeftOutIsRefused(t *testing.T) {
	scene := facade.NewScene(facade.WithEngineOptions(systems.WithoutPlugins("physics")))
	expect.Panic(t, func() { scene.NewGameObject("Ball", facade.NewRigidbody()) }, "Rigidbody", `"physics"`, "WithoutPlugins")
	expect.Error(t, loadObjects(scene, `{"name": "Ball", "components": {"Rigidbody": {}}}`), "line 2", `"Ball"`, `"physics"`)

	prefab := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
		o := s.NewGameObject("Box")
		facade.Data[crate](o).Edit().Weight = 7
		return o
	})
	expect.Panic(t, func() { scene.Instantiate(prefab, facade.Placement{}) }, "Crate", `"cargo"`, "WithPlugins")
	expect.Equal(t, scene.World().Len(), 0)
	copied := facade.NewScene(withCargo).Instantiate(prefab, facade.Placement{})
	expect.Equal(t, facade.Data[crate](copied).Get().Weight, 7)

	facade.Data[ballast](scene.NewGameObject("Unlisted")).Set(ballast{})
	expect.Error(t, scene.Save(&bytes.Buffer{}), "ballast", "WithPlugins")
}

type rising struct{ facade.MonoBehaviour }

func (r *rising) Update() { r.GetTransform().Translate(mgl32.Vec3{0, 1, 0}) }

func TestScriptsRunWithNoBuiltinPluginAndBeforeAPluginsSystems(t *testing.T) {
	var o *facade.GameObject
	var seen float32
	watcher := systems.Plugin{Name: "watcher", Build: func(e *systems.Engine) {
		e.Add(systems.Update, ecs.System{Run: func(*ecs.Context) { seen = o.GetTransform().GetPosition()[1] }})
	}}
	scene := facade.NewScene(facade.WithScript[*rising]("Rising"), facade.WithEngineOptions(
		systems.WithoutPlugins("physics", "audio", "transform", "nav", "animation", "particles"),
		systems.WithPlugins(watcher),
	))
	o = scene.NewGameObject("Balloon", &rising{}, facade.NewLight())
	scene.Step(time.Second / 50)
	expect.Equal(t, seen, 1)
	expect.NoError(t, scene.Save(&bytes.Buffer{}))
}

func TestDataCannotTakeADescribedNameOrABuiltin(t *testing.T) {
	expect.Panic(t, func() { facade.NewScene(withCargo, facade.WithData[int]("crate")) }, `"crate"`, "choose another")
	expect.Panic(t, func() { facade.NewScene(facade.WithData[int]("Light")) }, "render.Light", "choose another")
	expect.Panic(t, func() { facade.WithData[render.Light]("Lamp") }, "a built-in not at all")
}

func TestDataKeepsANameThatANewerBuiltinHas(t *testing.T) {
	type theme struct{ Song string }
	type knob struct{ Slider *facade.Slider }
	newScene := func() *facade.Scene {
		scene := facade.NewScene(facade.WithData[theme]("theme"), facade.WithData[int]("Slider"), facade.WithData[knob]("Knob"))
		t.Cleanup(scene.Close)
		return scene
	}
	scene := newScene()
	expect.NoError(t, loadObjects(scene, `{"name": "Old", "components": {"Theme": {"Song": "Dawn"}, "Slider": 3}}`))
	slider := facade.NewSlider(2, 5)
	scene.NewGameObject("New", slider)
	facade.Data[knob](scene.Find("Old")).Set(knob{slider})
	var file bytes.Buffer
	expect.NoError(t, scene.Save(&file))
	expect.Mentions(t, file.String(), `"ui.Slider"`)

	loaded := newScene()
	expect.NoError(t, loaded.Load(&file))
	o := loaded.Find("Old")
	expect.Equal(t, facade.Data[theme](o).Get(), theme{"Dawn"})
	expect.Equal(t, facade.Data[int](o).Get(), 3)
	expect.Equal(t, facade.Data[knob](o).Get().Slider.GetValue(), 2)
}

func TestWithDataGivesADescribedTypeAFormerNameOrLeavesItOut(t *testing.T) {
	scene := facade.NewScene(withCargo, facade.WithData[crate]("Box"), facade.WithData[egg]("-"))
	expect.Error(t, loadObjects(scene, `{"components": {"Box": {"Weight": 0}}}`), "the Weight is 0")
	expect.NoError(t, loadObjects(scene, `{"name": "Old", "components": {"Ballast": 2, "Box": {"Kind": "Tea"}}}`))
	expect.Equal(t, facade.Data[ballast](scene.Find("Old")).Get().weight, 10)
	facade.Data[egg](scene.Find("Old")).Set(egg{})
	var file bytes.Buffer
	expect.NoError(t, scene.Save(&file))
	expect.Mentions(t, strings.Join(strings.Fields(file.String()), ""), `"components":{"Ballast":2,"Crate":{"Kind":"Tea","Labels":["fragile"]}}`)
}

// generation is stored as how much higher it is than its parent's.
type generation int

func (generation) Describe() component.Description {
	ofParent := func(at component.Context) generation {
		if parent, ok := at.OfParent("generation").(*generation); ok {
			return *parent
		}
		return 0
	}
	store := func(at component.Context, g *generation) generation { return *g - ofParent(at) }
	restore := func(at component.Context, step *generation) (generation, error) { return *step + ofParent(at), nil }
	return component.Description{Name: "Generation", Default: generation(0), Stored: component.StoredAs(store, restore)}
}

func TestAStoredFormReadsItsParentAtAnyDepth(t *testing.T) {
	const depth = 5000
	var objects strings.Builder
	for i := range depth {
		fmt.Fprintf(&objects, `{"name": "%d", "parent": "%d", "components": {"Generation": 1}},`, i, i+1)
	}
	fmt.Fprintf(&objects, `{"name": "%d"}`, depth)
	scene := facade.NewScene(facade.WithData[generation]("Generation"))
	expect.NoError(t, loadObjects(scene, objects.String()))
	expect.Equal(t, facade.Data[generation](scene.Find("0")).Get(), depth)
}
