package replay

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/input"
)

// RecordOptions configures a Recorder. Its zero value is the default.
type RecordOptions struct {
	// HashEvery is the number of frames from one state hash to the next. It is 1 if zero.
	HashEvery int
}

// Recorder is a Game that writes down each frame of another before it runs it. It buffers nothing,
// so the frame in which a game crashes is in the file.
type Recorder struct {
	game      Game
	out       io.Writer
	file      io.Closer // if Create opened it
	hashEvery int

	frames, size int
	dt           time.Duration
	fed          input.Fed       // the last frame's input
	idle         input.Fed       // what the next frame's input is if nothing changes
	bindings     []input.Binding // as last written
	bindLines    int
	labels       keyLabels // as last written
	labelLines   int
	tap          clipboardTap
	line         []byte
	// inStep stays true after a panic.
	inStep, closed bool
	err            error
}

// NewRecorder starts a recording of a game that has been set up from the header. Create does so in a file.
func NewRecorder(out io.Writer, game Game, header Header, options RecordOptions) (*Recorder, error) {
	if options.HashEvery < 0 {
		return nil, fmt.Errorf("cannot record: HashEvery is %d; give 1 or more", options.HashEvery)
	}
	r := &Recorder{game: game, out: out, hashEvery: cmp.Or(options.HashEvery, 1), labels: usLabels()}
	text := fmt.Appendf(nil, "%s %d\n", formatName, formatVersion)
	text = fmt.Appendf(text, "revision %d\narch %s\nseed %d\n", simulationRevision, runtime.GOARCH, header.Seed)
	for _, name := range slices.Sorted(maps.Keys(header.Settings)) {
		if err := checkSetting(name, len(header.Settings)); err != nil {
			return nil, fmt.Errorf("cannot record: %w", err)
		}
		line := fmt.Sprintf("set %s %q\n", name, header.Settings[name])
		if len(line) >= maxLine { // leaves room for a carriage return
			return nil, fmt.Errorf("cannot record: the setting %q does not fit the limit of %d bytes a line", name, maxLine)
		}
		text = append(text, line...)
	}
	text = r.appendBindings(text)
	text = r.appendHash(text)
	r.write(text)
	if r.err != nil {
		return nil, r.err
	}
	return r, nil
}

// World returns the game's world.
func (r *Recorder) World() *ecs.World { return r.game.World() }

// Step records a frame and runs it. If the recording has failed the game goes on, and Err tells why.
func (r *Recorder) Step(dt time.Duration) {
	switch {
	case r.closed:
		panic("replay: Step: the recorder is closed; step the game itself")
	case dt < 0:
		panic(fmt.Sprintf("replay: Step(%v): the time step is negative; time only runs forward", dt))
	case r.frames == maxFrames:
		r.fail(fmt.Errorf("it has reached the limit of %d frames", maxFrames))
	}
	if r.err == nil {
		r.writeFrame(dt)
	}
	r.inStep = true
	r.stepTapped(dt)
	r.inStep = false
	if r.err == nil && r.frames%r.hashEvery == 0 {
		r.write(r.appendHash(r.line[:0]))
	}
}

// Err returns why the recording stopped early, or nil. What was written until then replays as a cut file.
func (r *Recorder) Err() error { return r.err }

// Close ends the recording and returns Err. Call it before the game is closed or changed. If the last Step
// panicked, the file is left cut, so Close may be deferred. A second Close does nothing.
func (r *Recorder) Close() error {
	if r.closed {
		return r.err
	}
	r.closed = true
	if r.err == nil && !r.inStep {
		text := r.line[:0]
		if r.frames%r.hashEvery != 0 {
			text = r.appendHash(text)
		}
		r.write(fmt.Appendf(text, "end %d\n", r.frames))
	}
	if r.file != nil {
		r.fail(r.file.Close())
	}
	return r.err
}

func (r *Recorder) writeFrame(dt time.Duration) {
	line := r.appendBindings(r.line[:0])
	line = r.appendLabels(line)
	if r.err != nil {
		return
	}
	r.fed = input.Of(r.World()).Fed()
	if r.fed.Text != "" {
		line = appendText(line, "typed", r.fed.Text)
	}
	line = strconv.AppendInt(line, int64(r.frames+1), 10)
	if dt != r.dt {
		line = append(line, " dt="...)
		line = append(line, strings.Replace(dt.String(), "µ", "u", 1)...)
	}
	line = appendKeys(line, &r.idle, &r.fed)
	line = appendRepeats(line, &r.fed)
	line = appendAnalogs(line, &r.idle, &r.fed)
	r.write(append(line, '\n'))
	if r.err == nil {
		r.frames++
		r.dt = dt
		r.idle = r.fed
		carryOver(&r.idle)
	}
}

func (r *Recorder) appendHash(text []byte) []byte {
	return fmt.Appendf(text, "hash %016x\n", stateHash(r.World()))
}

func (r *Recorder) write(text []byte) {
	r.line = text // its buffer is used again for the next line
	r.size += len(text)
	if r.size > maxSize {
		r.fail(errTooLarge)
		return
	}
	_, err := r.out.Write(text)
	r.fail(err)
}

func (r *Recorder) fail(cause error) {
	if r.err == nil && cause != nil {
		r.err = fmt.Errorf("the recording stopped after %d frames: %w", r.frames, cause)
	}
}
