// Package play runs the game that is being edited, and brings its scene back as it was.
package play

import (
	"cmp"
	"fmt"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

// maxSweeps bounds how often Stop clears away what the last hooks have made, or a panic in one has left.
const maxSweeps = 64

// State is whether the game runs.
type State uint8

// The states.
const (
	Editing State = iota
	Playing
	Paused
)

// Session starts and stops a game's scene.
type Session struct {
	game                         *facade.Scene
	everything, cameras, widgets *ecs.Query
	state                        State
	relay                        relay

	// These are as the game had made them, before the file was opened.
	own         map[ecs.Entity]bool
	snapshot    systems.Snapshot
	snapshotErr error
	environment render.Environment
	timeScale   float32
	cursor      input.CursorMode
}

// New notes how a scene is, and turns its editing on. Call it before the file is opened. The window feeds the given input.
func New(game *facade.Scene, window *input.State) *Session {
	s := &Session{
		game:        game,
		everything:  game.World().Query(ecs.IncludeInactive()),
		cameras:     game.World().Query(ecs.Read[render.Camera](game.World())),
		widgets:     game.World().Query(ecs.Read[ui.Widget](game.World())),
		relay:       relay{from: window, to: game.Input()},
		own:         map[ecs.Entity]bool{},
		environment: *game.Environment(),
		timeScale:   game.Clock().TimeScale(),
		cursor:      game.Input().Cursor(),
	}
	for _, e := range s.strangers() {
		s.own[e] = true
	}
	s.snapshotErr = game.Engine().Snapshot(&s.snapshot)
	game.SetEditing(true)
	return s
}

// State returns whether the game runs.
func (s *Session) State() State { return s.state }

// Limitation says why Stop can bring back only the file's objects, or is nil if it brings back everything.
func (s *Session) Limitation() error { return s.snapshotErr }

// ShowsNothing reports whether the game has neither a camera nor a widget.
func (s *Session) ShowsNothing() bool { return s.cameras.Count()+s.widgets.Count() == 0 }

// Start wakes the scripts. After an error, which is a script's panic, the caller must Stop.
func (s *Session) Start() error {
	s.state = Playing
	s.relay.connect()
	s.game.Engine().BeginRun()
	return Guard(func() { s.game.SetEditing(false) })
}

// SetPaused pauses or resumes a game that has been started.
func (s *Session) SetPaused(paused bool) {
	switch {
	case s.state == Editing:
	case paused:
		s.state = Paused
	default:
		s.state = Playing
	}
}

// Step runs a frame of the game. After an error, which is a panic, the caller must Stop.
func (s *Session) Step(dt time.Duration) error {
	return Guard(func() { s.game.Step(dt) })
}

// Stop ends any play, closes the file, and leaves the scene as New found it. It gets that far even if a last hook panics, which it then returns.
func (s *Session) Stop(file *facade.File) error {
	wasStarted := s.state != Editing
	s.state = Editing
	// From here on, a script that a last hook makes is not woken.
	s.game.SetEditing(true)
	panicked := s.tearDown()
	s.game.SetEditing(true) // This drops a change of scene that a last hook has asked for.
	file.Close()
	if wasStarted {
		s.relay.disconnect()
	}
	restoreErr := s.restore()
	s.game.Engine().BeginRun()
	return cmp.Or(panicked, restoreErr)
}

// strangers returns the entities that the game had not made before the editor began.
func (s *Session) strangers() (found []ecs.Entity) {
	for table := range s.everything.Tables() {
		for _, e := range table.Entities() {
			if !s.own[e] {
				found = append(found, e)
			}
		}
	}
	return found
}

func (s *Session) tearDown() (first error) {
	for range maxSweeps {
		strangers := s.strangers()
		if len(strangers) == 0 {
			break
		}
		first = cmp.Or(first, Guard(func() { s.game.World().DespawnMany(strangers) }))
	}
	return first
}

func (s *Session) restore() (err error) {
	if s.snapshotErr == nil {
		if err = s.game.Engine().Restore(&s.snapshot); err != nil {
			err = fmt.Errorf("what play has changed outside the file stays so: %w", err)
		}
	}
	// A scene with no snapshot, or with local input, gets at least these back.
	*s.game.Environment() = s.environment
	s.game.Clock().SetTimeScale(s.timeScale)
	s.game.Input().SetCursor(s.cursor)
	s.game.Debug().Clear() // No snapshot has its lines, which wait for a time that has been rewound.
	return err
}
