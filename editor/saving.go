package editor

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/document"
)

// recoveryDelay is how long after an edit the recovery file is written. A drag makes an edit in every frame.
const recoveryDelay = time.Second

const recoveryTrouble = "recovery"

// recovery keeps the recovery file in step with the document.
type recovery struct {
	// offered says that the file is an earlier run's, and that the user has yet to take or discard it.
	offered bool
	// The file is that of this version, and has been behind for a time.
	version int
	behind  time.Duration
}

func (e *editor) save() { e.saveAnd(func() {}) }

// saveAnd saves, asking first if that would overwrite another program's work. It goes on only if it has saved.
func (e *editor) saveAnd(next func()) {
	finish := func(err error) {
		if err != nil {
			e.report(err)
			return
		}
		e.status.setTrouble(e.path, nil)
		e.status.tell("Saved " + filepath.Base(e.path) + ".")
		e.writeRecovery()
		next()
	}
	err := e.doc.Save()
	if !errors.Is(err, document.ErrChangedOnDisk) {
		finish(err)
		return
	}
	e.popup.Ask(filepath.Base(e.path)+" has been changed on the disk",
		"Another program has written to it. Overwriting loses that work. Loading it replaces yours, which Undo brings back.",
		chrome.Cancel,
		chrome.Answer{Label: "Load it", Do: e.takeDisk},
		chrome.Answer{Label: "Overwrite", Do: func() { finish(e.doc.Overwrite()) }},
	)
}

func (e *editor) takeDisk() {
	if e.isPlaying() {
		e.stop()
	}
	e.status.setTrouble(e.path, e.doc.TakeDisk())
}

// requestClose ends the editor, or asks what to do with unsaved work.
func (e *editor) requestClose() {
	if e.isPlaying() {
		e.stop()
	}
	if e.doc != nil {
		e.finishTyping()
	}
	// Nothing can have been edited while recovery is on offer.
	if e.doc == nil || e.recovery.offered || !e.doc.IsDirty() {
		e.finish()
		return
	}
	e.popup.Ask("Save "+filepath.Base(e.path)+" before closing?", "It has changes that are not saved.",
		chrome.Answer{Label: "Save", Do: func() { e.saveAnd(e.finish) }},
		chrome.Answer{Label: "Discard", Do: e.finish},
		chrome.Cancel,
	)
}

func (e *editor) finish() {
	e.done = true
	if e.doc != nil && !e.recovery.offered {
		_ = e.doc.DiscardRecovery() // If it stays, the next start offers it again.
	}
}

func (e *editor) offerRecovery() {
	e.recovery = recovery{offered: e.doc.Recovery(), version: e.doc.Version()}
	if e.recovery.offered {
		e.askAboutRecovery("The editor ended before the last changes were saved. Recovering them can be undone, and saves nothing yet.")
	}
}

func (e *editor) askAboutRecovery(text string) {
	// Going on after an error would have the next edit overwrite the work.
	settle := func(err error) {
		e.recovery.offered = err != nil
		if err != nil {
			e.askAboutRecovery(err.Error())
		}
	}
	e.popup.Ask("Recover unsaved work on "+filepath.Base(e.path)+"?", text,
		chrome.Answer{Label: "Recover", Do: func() { settle(e.doc.Recover()) }},
		chrome.Answer{Label: "Discard", Do: func() { settle(e.doc.DiscardRecovery()) }},
	)
}

func (e *editor) updateRecovery(dt time.Duration) {
	r := &e.recovery
	if r.version == e.doc.Version() {
		return
	}
	r.behind += dt
	if r.behind >= recoveryDelay {
		e.writeRecovery()
	}
}

// writeRecovery removes the file if nothing is unsaved.
func (e *editor) writeRecovery() {
	if e.recovery.offered {
		return
	}
	e.recovery = recovery{version: e.doc.Version()}
	write := e.doc.DiscardRecovery
	if e.doc.IsDirty() {
		write = e.doc.WriteRecovery
	}
	err := write()
	if err != nil {
		err = fmt.Errorf("a crash would lose what is unsaved: %w", err)
	}
	e.status.setTrouble(recoveryTrouble, err)
}
