package ecs

import "fmt"

// System is a named piece of work that a Schedule runs.
type System struct {
	// Name identifies the system in errors.
	Name string
	// Access lists the columns that Run touches.
	Access []Term
	// Run does the work.
	Run func(*Context)
}

// Context is what a running system is told.
type Context struct {
	world *World
	delta float32
}

// World returns the world that the system runs in.
func (c *Context) World() *World { return c.world }

// DeltaTime returns the seconds that this run stands for.
func (c *Context) DeltaTime() float32 { return c.delta }

// Schedule runs systems in the order they were added. A systems.Engine has one for each phase.
type Schedule struct {
	context Context
	systems []System
}

// NewSchedule returns an empty schedule for w.
func NewSchedule(w *World) *Schedule { return &Schedule{context: Context{world: w}} }

// Add appends a system. One added while the schedule runs starts with the next Run.
func (s *Schedule) Add(system System) {
	if system.Run == nil {
		panic(fmt.Sprintf("ecs: system %q has no Run function; set System.Run", system.Name))
	}
	s.systems = append(s.systems, system)
}

// Run runs every system once, for a step of the given seconds.
func (s *Schedule) Run(deltaTime float32) {
	s.context.delta = deltaTime
	for _, system := range s.systems {
		system.Run(&s.context)
	}
}
