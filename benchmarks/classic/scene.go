package classic

import (
	"slices"
	"time"
)

const fixedStep = 20 * time.Millisecond

// Scene is a vector of objects.
type Scene struct {
	delta       float32
	accumulator time.Duration // the time that fixed steps have yet to cover
	objects     []*GameObject
	unstarted   []Component
	destroyed   []*GameObject

	// Only a tuned scene has these lists of the scripts that need each phase.
	tuned               bool
	fixed, update, late []hookEntry
}

// hookEntry keeps a script's base beside it, so that asking whether it is due is not a virtual call.
type hookEntry struct {
	script Component
	base   *component
}

func (h hookEntry) due() bool { return h.base.started && h.base.owner.running }

// NewScene returns a scene whose phases walk every object.
func NewScene() *Scene { return &Scene{} }

// NewTunedScene returns a scene of the same heap objects whose phases call only the scripts that
// need them, from dense lists. It shows how much of the cost is empty calls rather than layout.
func NewTunedScene() *Scene { return &Scene{tuned: true} }

// NewGameObject makes an active object with a Transform.
func (s *Scene) NewGameObject(name string, components ...Component) *GameObject {
	o := &GameObject{scene: s, Name: name, Alpha: 1, active: true, running: true}
	s.objects = append(s.objects, o)
	o.AddComponent(newTransform())
	for _, c := range components {
		o.AddComponent(c)
	}
	return o
}

// Objects returns the vector, for a renderer to walk.
func (s *Scene) Objects() []*GameObject { return s.objects }

// Step runs one frame. World matrices are always current, so it has no pass for them.
func (s *Scene) Step(dt time.Duration) {
	s.delta = float32(dt.Seconds())
	s.start()

	s.delta = float32(fixedStep.Seconds())
	s.accumulator += dt
	for s.accumulator >= fixedStep {
		s.runFixedUpdate()
		s.accumulator -= fixedStep
	}

	s.delta = float32(dt.Seconds())
	s.runUpdate()
	s.runLateUpdate()
	s.tearDown()
}

// register queues a new script for Start, and in a tuned scene adds it to the lists of its phases.
func (s *Scene) register(script Component) {
	s.unstarted = append(s.unstarted, script)
	if !s.tuned {
		return
	}
	if script.Phases()&PhaseFixedUpdate != 0 {
		s.fixed = append(s.fixed, hookEntry{script, script.base()})
	}
	if script.Phases()&PhaseUpdate != 0 {
		s.update = append(s.update, hookEntry{script, script.base()})
	}
	if script.Phases()&PhaseLateUpdate != 0 {
		s.late = append(s.late, hookEntry{script, script.base()})
	}
}

func (s *Scene) start() {
	if len(s.unstarted) == 0 {
		return
	}
	// Scripts that these hooks add or activate wait for the next frame.
	var due []Component
	s.unstarted = slices.DeleteFunc(s.unstarted, func(script Component) bool {
		o := script.base().owner
		if script.base().removed {
			return true
		}
		if o.running {
			due = append(due, script)
		}
		return o.running || o.destroyed
	})
	for _, script := range due {
		base := script.base()
		base.started = true
		base.owner.started++
		if base.owner.running {
			script.Start()
		}
	}
}

func (s *Scene) runFixedUpdate() {
	if s.tuned {
		for _, entry := range s.fixed {
			if entry.due() {
				entry.script.FixedUpdate()
			}
		}
		return
	}
	for _, o := range s.objects {
		if o.running {
			o.fixedUpdate()
		}
	}
}

func (s *Scene) runUpdate() {
	if s.tuned {
		for _, entry := range s.update {
			if entry.due() {
				entry.script.Update()
			}
		}
		return
	}
	for _, o := range s.objects {
		if o.running {
			o.update()
		}
	}
}

func (s *Scene) runLateUpdate() {
	if s.tuned {
		for _, entry := range s.late {
			if entry.due() {
				entry.script.LateUpdate()
			}
		}
		return
	}
	for _, o := range s.objects {
		if o.running {
			o.lateUpdate()
		}
	}
}

func (s *Scene) tearDown() {
	if len(s.destroyed) == 0 {
		return
	}
	for i := 0; i < len(s.destroyed); i++ {
		s.destroyed[i].tearDown()
	}
	clear(s.destroyed)
	s.destroyed = s.destroyed[:0]
	s.objects = slices.DeleteFunc(s.objects, func(o *GameObject) bool { return o.destroyed })
	for _, list := range []*[]hookEntry{&s.fixed, &s.update, &s.late} {
		*list = slices.DeleteFunc(*list, func(entry hookEntry) bool { return entry.base.owner.destroyed })
	}
}
