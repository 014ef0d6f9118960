package editor

import (
	"errors"
	"fmt"
	"time"

	"github.com/facet/facet/editor/internal/play"
)

// The subjects of the troubles that last as long as play does.
const (
	cameraTrouble   = "camera"
	snapshotTrouble = "snapshot"
)

const rebuildTrouble = "rebuild"

var (
	errNoCamera = errors.New("no camera is active, so the game shows nothing; stop, and add one with Create")
	errPlaying  = errors.New("nothing can be edited during play; stop it with Ctrl+P")
)

// isPlaying is true in a pause too.
func (e *editor) isPlaying() bool { return e.session.State() != play.Editing }

func (e *editor) togglePlay() {
	if e.isPlaying() {
		e.stop()
	} else {
		e.start()
	}
}

func (e *editor) togglePause() { e.session.SetPaused(e.session.State() == play.Playing) }

func (e *editor) stepOnce() {
	if !e.isPlaying() {
		e.start()
	}
	e.session.SetPaused(true)
	e.stepsOnce = e.isPlaying()
}

func (e *editor) start() {
	e.finishTyping()
	e.writeRecovery() // A game that hangs or exits must lose no work.

	// Edits leave scripts, entities and rows in another order than a load does, and the game must run as it will from its file.
	e.rewind()
	e.status.dismiss()
	e.status.noteLeft = 0
	if err := e.session.Limitation(); err != nil {
		e.status.setTrouble(snapshotTrouble, fmt.Errorf("stopping brings back only the file's objects, as the scene has no snapshot: %w", err))
	}
	e.view.SetPlaying(true)
	e.doc.Lock(errPlaying)
	e.endPlayOn(e.session.Start())
}

func (e *editor) stop() {
	e.doc.Lock(nil)
	e.rewind()
	e.stepsOnce = false
	e.view.SetPlaying(false)
	e.status.setTrouble(cameraTrouble, nil)
	e.status.setTrouble(snapshotTrouble, nil)
}

func (e *editor) rewind() {
	e.report(e.session.Stop(e.doc.File()))
	e.rebuild()
}

// rebuild makes the file's objects again. That fails if an asset which they need can no longer be had.
func (e *editor) rebuild() {
	err := e.doc.Rebuild()
	if err != nil {
		err = fmt.Errorf("the objects come back once this is mended, and nothing is lost: %w", err)
	}
	e.status.setTrouble(rebuildTrouble, err)
}

// endPlayOn stops for a panic of the game's, if there is one.
func (e *editor) endPlayOn(panicked error) {
	if panicked != nil && e.isPlaying() {
		e.stop()
	}
	e.report(panicked)
}

func (e *editor) stepGame(dt time.Duration) {
	if e.stepsOnce {
		dt = e.game.Clock().FixedStep()
	} else if e.session.State() == play.Paused {
		return
	}
	e.stepsOnce = false
	e.endPlayOn(e.session.Step(dt))
	if e.isPlaying() && e.game.IsQuitting() {
		e.status.tell("The game has quit.")
		e.stop()
	}
	if e.isPlaying() {
		e.checkCamera()
	}
}

func (e *editor) checkCamera() {
	var err error
	if e.session.ShowsNothing() {
		err = errNoCamera
	}
	if err != e.status.troubles[cameraTrouble] {
		e.status.setTrouble(cameraTrouble, err)
	}
}
