package editor

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/editor/internal/play"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

const (
	noteTime = 4 * time.Second
	// The status line grows to this many points, and then scrolls.
	maxStatusHeight = 100
	statusPadding   = 4
)

// status is the line at the bottom.
type status struct {
	view, text, counts *facade.GameObject

	// failure stays until the next edit, or a click on it.
	failure string
	// troubles stay until what they go by, such as a file, is in order again.
	troubles map[string]error
	note     string
	noteLeft time.Duration

	// The text was made from these, and is made again when they change or it is stale.
	from  statusSource
	stale bool
	// fresh says that the failure came in this frame, whose edit therefore does not clear it.
	fresh bool
}

type statusSource struct {
	file               *facade.File
	version, selection int
	hint               string
}

func (s *status) element() *widgets.Element {
	s.troubles = map[string]error{}
	s.stale = true
	text := widgets.Label("").Name("Status").Wrap().Grow(1).Anchor(facade.AnchorTopLeft).Keep(&s.text)
	counts := widgets.Label("").Name("Counts").Color(look.Dim).Anchor(facade.AnchorTopRight).Keep(&s.counts)
	return widgets.ScrollView(widgets.Row(text.OnClick(s.dismiss), counts).Gap(groupGap)).Grow(0).Color(look.Header).Keep(&s.view).
		EdgePadding(ui.Insets{Left: 8, Top: statusPadding, Right: groupGap, Bottom: statusPadding})
}

func (s *status) dismiss() {
	s.failure = ""
	s.stale = true
}

// report shows an error, if there is one.
func (e *editor) report(err error) {
	if err != nil {
		e.status.failure = err.Error()
		e.status.fresh = true
		e.status.stale = true
	}
}

// tell shows for a moment that something has gone well.
func (s *status) tell(note string) {
	s.dismiss()
	s.note = note
	s.noteLeft = noteTime
}

// setTrouble notes what is wrong with something, or with nil that nothing is.
func (s *status) setTrouble(subject string, err error) {
	if err != nil {
		s.troubles[subject] = err
	} else {
		delete(s.troubles, subject)
	}
	s.stale = true
}

func (e *editor) updateStatus(dt time.Duration) {
	s := &e.status
	s.noteLeft -= dt
	from := statusSource{hint: e.hint()}
	if e.doc != nil {
		from.file = e.doc.File()
		from.version = e.doc.Version()
		from.selection = e.doc.SelectionVersion()
	}
	if from.version != s.from.version && !s.fresh {
		s.dismiss()
	}
	if from != s.from || s.stale {
		s.from = from
		e.writeStatus()
	}
	s.stale = false
	s.fresh = false

	least, most := chrome.Rect(s.text)
	size := mgl32.Vec2{0, min(most[1]-least[1]+2*statusPadding+0.1, maxStatusHeight)}
	if widget := s.view.GetWidget(); !widget.GetSize().ApproxEqualThreshold(size, 1e-3) {
		widget.SetSize(size)
	}
}

// hint is what the line says while nothing is wrong.
func (e *editor) hint() string {
	switch {
	case e.status.noteLeft > 0:
		return e.status.note
	case e.doc == nil:
		return "Waiting for the file to be mended."
	case e.session.State() == play.Paused:
		return "Paused. Ctrl+Alt+P runs one frame, and Ctrl+Shift+P goes on."
	case e.ui.Input().Cursor() == input.CursorLocked && e.isPlaying():
		return "Playing. Esc frees the pointer, and Ctrl+P stops."
	case e.isPlaying():
		return "Playing. Ctrl+P stops, and brings the scene back as it was."
	}
	return "Right button with WASD flies. Alt with the left orbits, the middle pans, and F shows the selection."
}

func (e *editor) writeStatus() {
	s := &e.status
	var lines []string
	if s.failure != "" {
		lines = append(lines, s.failure)
	}
	for _, subject := range slices.Sorted(maps.Keys(s.troubles)) {
		lines = append(lines, s.troubles[subject].Error())
	}
	if e.doc != nil {
		for _, problem := range e.doc.File().Problems() {
			// A reload that fails has told of it already.
			if !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, problem.Error()) }) {
				lines = append(lines, problem.Error())
			}
		}
		s.counts.GetWidget().SetText(countsText(len(e.doc.Objects()), len(e.doc.Selection())))
	}

	color := look.Warning
	if s.failure != "" {
		color = look.Error
	} else if len(lines) == 0 {
		color = look.Dim
		lines = append(lines, s.from.hint)
	}
	s.text.GetWidget().SetColor(color)
	s.text.GetWidget().SetText(e.shorten(strings.Join(lines, "\n")))
}

// engineCall matches the start of an error that names a call of the editor's, which the user has not made.
var engineCall = regexp.MustCompile(`(?m)^facade: (OpenText|Reload|File\.Update|File\.Reopen|Update):? `)

// shorten leaves out of errors what tells the user nothing, and gives paths from the scene's folder.
func (e *editor) shorten(text string) string {
	text = strings.ReplaceAll(text, filepath.Dir(e.path)+string(filepath.Separator), "")
	return chrome.Fit(engineCall.ReplaceAllString(text, ""))
}

func countsText(objects, selected int) string {
	switch {
	case selected > 0:
		return fmt.Sprintf("%d of %d selected", selected, objects)
	case objects == 1:
		return "1 object"
	}
	return fmt.Sprintf("%d objects", objects)
}
