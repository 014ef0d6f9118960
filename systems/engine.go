package systems

import (
	"fmt"
	"iter"
	"reflect"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/transform"
)

// Engine steps a world through frames. It holds no goroutine between steps, so it needs no closing.
type Engine struct {
	world    *ecs.World
	clock    *Clock
	input    input.Sampler
	random   *Random
	phases   [phaseCount]*ecs.Schedule
	stepping bool
	// newest is the clock of the highest frame that has begun, which a Restore leaves alone.
	newest     Clock
	rerunning  bool
	localInput bool
	namedTypes *[]namedType // A slice would make Engine a type that cannot be compared.
	plugins    *pluginSet
	assets     any // It is an *assetfile.Catalog, which leads to generic types.
}

// Option configures a new Engine.
type Option func(*config)

type config struct {
	world     []ecs.Option
	fixedStep time.Duration
	vector    bool
	seed      uint64
	plugins   []Plugin
	leftOut   []string
	types     []namedType
	assets    any // It becomes the engine's.
}

// WithWorkers sets over how many goroutines work is spread. The default is GOMAXPROCS. Results never depend on it.
func WithWorkers(n int) Option { return WithWorldOptions(ecs.WithWorkers(n)) }

// WithWorldOptions passes options on to the engine's world.
func WithWorldOptions(options ...ecs.Option) Option {
	return func(c *config) { c.world = append(c.world, options...) }
}

// WithSeed seeds the engine's Random. The default is 0.
func WithSeed(seed uint64) Option { return func(c *config) { c.seed = seed } }

// WithAccessChecks makes a system panic if it touches what its Access does not list, or writes through Read.
// It is slow, and meant for tests. See ecs.WithAccessChecks.
func WithAccessChecks() Option { return WithWorldOptions(ecs.WithAccessChecks()) }

// WithFixedStep sets the length of a fixed step.
func WithFixedStep(step time.Duration) Option {
	if step < minFixedStep {
		panic(fmt.Sprintf("systems: WithFixedStep(%v): give at least %v, such as 20*time.Millisecond", step, minFixedStep))
	}
	return func(c *config) { c.fixedStep = step }
}

// WithVectorKernels says whether built-in systems may use the processor's vector unit, which they do
// by default. The results have the same bits either way.
func WithVectorKernels(use bool) Option { return func(c *config) { c.vector = use } }

// NewEngine returns an engine with an empty world and the built-in plugins.
func NewEngine(options ...Option) *Engine {
	c := config{fixedStep: DefaultFixedStep, vector: true, assets: newAssets()}
	for _, option := range options {
		option(&c)
	}
	e := &Engine{plugins: &pluginSet{leftOut: c.leftOut}, assets: c.assets}
	w := ecs.NewWorld(c.world...)
	rows.Open(w).SetAdmission(e.admit)
	e.world = w
	e.namedTypes = &c.types
	e.localInput = rows.Open(w).IsLocal(reflect.TypeFor[input.State]())
	rows.Open(w).AddPart(rows.Part{Check: e.checkClock, Arrived: e.forgetFrames})
	rows.Open(w).OnRestore(e.forgetOldFrames)
	e.clock = ecs.SetResource(w, Clock{timeScale: 1, fixedStep: c.fixedStep})
	e.input = input.Sampler{State: input.Of(w)}
	e.random = ecs.SetResource(w, Random{})
	e.random.seed(c.seed)
	ecs.SetResource(w, engineLink{e})
	transform.TreeOf(w).UseVectorKernels(c.vector)
	for phase := range e.phases {
		e.phases[phase] = ecs.NewSchedule(w)
	}
	e.addPlugins(c.plugins)
	return e
}

// engineLink is a resource that leads from a world to its engine.
type engineLink struct{ engine *Engine }

func (*engineLink) OutsideSnapshots() {}

// EngineOf returns the engine that steps a world, or nil.
func EngineOf(w *ecs.World) *Engine {
	if link := ecs.Resource[engineLink](w); link != nil {
		return link.engine
	}
	return nil
}

// World returns the engine's world.
func (e *Engine) World() *ecs.World { return e.world }

// Clock returns the engine's time.
func (e *Engine) Clock() *Clock { return e.clock }

// Random returns the engine's seeded random source.
func (e *Engine) Random() *Random { return e.random }

// Add puts a system in a phase, after those added so far and before the built-in ones. Its Before and After may name
// any system of the phase, built-in or not. It panics, and adds nothing, if they would make a cycle.
func (e *Engine) Add(phase Phase, system ecs.System) {
	e.schedule("Add", phase, system.Name).Add(system)
}

// AddLast is Add for a system that comes after all those of Add, whenever they are added. The built-in plugins use it.
func (e *Engine) AddLast(phase Phase, system ecs.System) {
	e.schedule("AddLast", phase, system.Name).AddLast(system)
}

// Remove takes the systems of a name out of a phase, at once. It panics if there are none.
func (e *Engine) Remove(phase Phase, name string) { e.schedule("Remove", phase, name).Remove(name) }

func (e *Engine) schedule(call string, phase Phase, system string) *ecs.Schedule {
	if phase < 0 || phase >= phaseCount {
		panic(fmt.Sprintf("systems: %s: system %q is given the unknown phase %d; use a constant such as systems.Update", call, system, phase))
	}
	return e.phases[phase]
}

// Check returns an error if a system is ordered against a name that no system of its phase has.
// Step panics with that error, before the frame begins.
func (e *Engine) Check() error {
	for phase := range phaseCount {
		if err := e.phases[phase].Check(); err != nil {
			return fmt.Errorf("systems: in %v: %w", phase, err)
		}
	}
	return nil
}

// Timings visits every system's timing with its phase, the engine's own included. In a CPU profile each
// system has the label "system", and in an execution trace a region of its name.
func (e *Engine) Timings() iter.Seq2[Phase, ecs.Timing] {
	return func(yield func(Phase, ecs.Timing) bool) {
		for phase := range phaseCount {
			for timing := range e.phases[phase].Timings() {
				if !yield(phase, timing) {
					return
				}
			}
		}
	}
}

// Step runs one frame of length dt, which counts for at most 1/3 s. If a system panics, so does Step,
// with an *ecs.SystemPanic. The rest of that frame is dropped and the engine stays usable.
func (e *Engine) Step(dt time.Duration) {
	e.checkStep("Step", dt)
	if err := e.Check(); err != nil {
		panic(err)
	}
	e.stepping = true
	defer e.endStep()
	e.frame(dt)
}

// Advance runs a span of any length, as frames of one fixed step and a shorter last one. It is meant for tests.
func (e *Engine) Advance(span time.Duration) {
	e.checkStep("Advance", span)
	for frame := min(e.clock.fixedStep, maxStep); span > 0; span -= frame {
		e.Step(min(frame, span))
	}
}

func (e *Engine) checkStep(call string, dt time.Duration) {
	switch {
	case dt < 0:
		panic(fmt.Sprintf("systems: %s(%v): the time step is negative; time only runs forward", call, dt))
	case e.stepping:
		panic(fmt.Sprintf("systems: %s was called from a system or hook of the same engine; call it from the main loop", call))
	case e.world.Deferring():
		panic(fmt.Sprintf("systems: %s was called inside a Tables loop; call it after the loop", call))
	}
}

func (e *Engine) endStep() {
	e.stepping = false
	e.input.EndFixedSteps()
	// After a panic, steps still owed would pile up and run even while time is stopped.
	e.clock.accumulator %= e.clock.fixedStep
}
