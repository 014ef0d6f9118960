package systems_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/audio"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

type fuel float32

func (fuel) Describe() component.Description {
	return component.Description{Name: "Fuel", Plugin: "engine", Default: fuel(1)}
}

type impostor struct{}

func (impostor) Describe() component.Description {
	return component.Description{Name: "rigidBODY", Default: impostor{}}
}

var fuelPlugin = systems.Plugin{Name: "engine", Components: []component.Described{fuel(0)}}

func systemNames(engine *systems.Engine) string {
	var names []string
	for phase, timing := range engine.Timings() {
		names = append(names, phase.String()+":"+timing.Name)
	}
	return strings.Join(names, " ")
}

func TestBuiltinSystemsKeepTheirOrderAfterTheGamesOwn(t *testing.T) {
	engine := systems.NewEngine()
	engine.Add(systems.Update, ecs.System{Name: "mine", Run: func(*ecs.Context) {}})
	expect.Equal(t, systemNames(engine), "FixedUpdate:physics.Step Update:mine Update:transform.Velocities Update:nav.Step "+
		"Update:animation.Step LateUpdate:animation.ApplyEdits LateUpdate:particles.Step FrameEnd:audio.Step FrameEnd:transform.Matrices")
}

func TestASystemCanComeBeforeOrAfterABuiltinOne(t *testing.T) {
	engine := systems.NewEngine()
	w := engine.World()
	e := w.Spawn(transform.Position{}, transform.Velocity{4, 0, 0})
	positions := ecs.Read[transform.Position](w)
	seen := map[string]float32{}
	watch := func(system ecs.System) {
		system.Access = []ecs.Term{positions}
		system.Run = func(*ecs.Context) { seen[system.Name] = positions.Of(e)[0] }
		engine.Add(systems.Update, system)
	}
	watch(ecs.System{Name: "after", After: []string{"animation.Step"}})
	watch(ecs.System{Name: "plain"})
	watch(ecs.System{Name: "between", After: []string{"transform.Velocities"}, Before: []string{"nav.Step"}})
	watch(ecs.System{Name: "before", Before: []string{"transform.Velocities"}})
	engine.Step(250 * time.Millisecond)
	expect.Equal(t, seen, map[string]float32{"before": 0, "plain": 0, "between": 1, "after": 1})

	engine.Remove(systems.Update, "between")
	engine.Remove(systems.Update, "transform.Velocities")
	engine.Remove(systems.Update, "before")
	engine.Step(250 * time.Millisecond)
	expect.Equal(t, positions.Of(e)[0], 1)
}

func TestBuiltinSystemsTouchOnlyWhatTheyDeclare(t *testing.T) {
	engine := systems.NewEngine(systems.WithAccessChecks())
	w := engine.World()
	tree := transform.TreeOf(w)
	w.SpawnN(5000, transform.Position{}, transform.Velocity{1, 0, 0}, transform.WorldMatrix{})
	parent := w.Spawn(transform.Position{}, transform.Velocity{0, 2, 0})
	child := w.Spawn(transform.Position{1, 0, 0}, audio.NewSource(nil), particles.Emitter{Settings: particles.Settings{Burst: 3, Lifetime: 9}})
	expect.NoError(t, tree.SetParentLocal(child, parent))
	for range 4 {
		engine.Step(250 * time.Millisecond)
	}
	expect.Equal(t, ecs.Get[transform.WorldMatrix](w, child).Position(), mgl32.Vec3{1, 2, 0})
	expect.Equal(t, len(slices.Collect(ecs.Get[particles.Emitter](w, child).All())), 3)
}

func TestAServerCanLeaveOutAllButPhysics(t *testing.T) {
	engine := systems.NewEngine(systems.WithoutPlugins("audio", "transform", "nav", "animation", "particles"))
	w := engine.World()
	expect.Equal(t, systemNames(engine), "FixedUpdate:physics.Step")
	w.Spawn(transform.Position{0, -0.5, 0}, physics.Box(mgl32.Vec3{9, 1, 9}))
	ball := w.Spawn(transform.Position{0, 3, 0}, physics.Sphere(0.5), physics.NewBody())
	engine.Advance(3 * time.Second)
	expect.Within(t, ecs.Get[transform.Position](w, ball)[1], 0.5, 0.02)

	before := engine.Hash()
	expect.Panic(t, func() { ecs.Set(w, ball, audio.NewSource(nil)) }, "AudioSource", `"audio"`, "WithoutPlugins")
	expect.Panic(t, func() { w.Spawn(transform.Velocity{}) }, "Velocity", `"transform"`)
	expect.Panic(t, func() { w.Template(fuel(2)) }, "Fuel", `"engine"`, "WithPlugins")
	expect.Equal(t, engine.Hash(), before)
}

func TestABuiltinPluginCanBeReplaced(t *testing.T) {
	engine := systems.NewEngine(systems.WithoutPlugins("audio"), systems.WithPlugins(systems.Plugin{Name: "audio"}))
	w := engine.World()
	expect.Equal(t, ecs.Has[audio.Source](w, w.Spawn(audio.NewSource(nil))), true)
	expect.Equal(t, strings.Contains(systemNames(engine), "audio"), false)
}

func TestMistakesWithPluginsPanicWithTheFix(t *testing.T) {
	build := func(plugins ...systems.Plugin) func() {
		return func() { systems.NewEngine(systems.WithPlugins(plugins...)) }
	}
	listing := func(value component.Described) systems.Plugin {
		return systems.Plugin{Name: "mine", Components: []component.Described{value}}
	}
	expect.Panic(t, build(fuelPlugin, fuelPlugin), `"engine" is added twice`, "once")
	expect.Panic(t, build(systems.Plugin{Name: "physics"}), `"physics" is added twice`, "WithoutPlugins")
	expect.Panic(t, build(systems.Plugin{}), "set Plugin.Name")
	expect.Panic(t, build(listing(impostor{})), "physics.Body", "impostor", "another Name")
	expect.Panic(t, build(listing(fuel(0))), `"mine"`, `"engine"`, "the same")
	expect.Panic(t, build(listing(new(fuel))), "not a pointer")
	expect.Panic(t, func() { systems.WithoutPlugins("phisics") }, `did you mean "physics"`)
}
