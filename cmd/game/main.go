// Command game plays Facet's sample games, in a window or without one. Run it with -h for its flags.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/cmd/game/swarm"
	"github.com/facet/facet/internal/sys/cli"
	"github.com/facet/facet/systems/replay"
)

// These end a run that has no window to close, unless -frames says otherwise.
const (
	unattendedFrames = 600
	botFrames        = 36_000
)

type options struct {
	scene      string
	size       int
	seed       uint64
	bot        bool
	saveFile   string
	quality    string
	mute       bool
	fullscreen bool
	frames     int // 0 plays in real time
	headless   bool
	screenshot string
	json       bool
	edit       string

	record, replay string
	unchecked      bool
	given          map[string]bool    // the flags on the command line
	settings       *settings.Settings // for the game's settings screen
	header         replay.Header      // for -record
	recording      *replay.Recording  // from -replay
}

// result is what -json prints.
type result struct {
	Frames    int    `json:"frames"`
	Objects   int    `json:"objects"`
	Hash      string `json:"hash"`
	DrawCalls int    `json:"draw_calls"`
	Outcome   string `json:"outcome"`
}

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

const summary = `Arena: right-click or the arrows to move, A to attack, Q W E R for skills, Esc to pause. Loot, craft, and bring down the golem.
Dungeon: WASD and the mouse, click to attack, E to open, Esc to pause. Take the relic from the warden, and get out.
Swarm: steer with WASD or the arrows, and pick up every gem. The wheel zooms and Esc quits.
F3 shows statistics. These are the places on a US keyboard; the game shows your own letters.`

func run(args []string, stdout, stderr io.Writer) int {
	var o options
	flags := o.defineFlags()
	command := cli.Command{
		Flags:   flags,
		Summary: summary,
		Check:   func() error { return o.check(flags) },
		Run: func() error {
			if o.edit != "" {
				return edit(o)
			}
			return o.playAndReport(flags, stdout, stderr)
		},
	}
	return command.Main(args, stdout, stderr)
}

func (o *options) playAndReport(flags *flag.FlagSet, stdout, stderr io.Writer) error {
	if o.replay != "" {
		if err := o.readRecording(flags); err != nil {
			return err
		}
		noteOtherRevision(stderr, o.replay, o.recording)
	}
	o.header = headerOf(*o, flags)
	o.given = givenFlags(flags)
	o.settings = o.loadSettings()
	r, err := play(*o)
	if err != nil {
		return err
	}

	if o.screenshot != "" {
		fmt.Fprintf(stderr, "Wrote the last frame to %s.\n", o.screenshot)
	}
	if o.json {
		return json.NewEncoder(stdout).Encode(r)
	}
	_, err = fmt.Fprintf(stdout, "%s after %d frames: %d objects, %d draw calls, hash %s\n",
		r.Outcome, r.Frames, r.Objects, r.DrawCalls, r.Hash)
	return err
}

func (o *options) defineFlags() *flag.FlagSet {
	flags := cli.NewFlags("game")
	flags.StringVar(&o.scene, "scene", "arena", "the `name` of the game to play: arena, dungeon or swarm")
	flags.StringVar(&o.edit, "edit", "", "open this scene `file` in the editor, or a new one")
	flags.IntVar(&o.size, "n", 20_000, "objects in the swarm, which it chooses as the scene")
	flags.Uint64Var(&o.seed, "seed", 1, "decides where everything starts")
	flags.BoolVar(&o.bot, "bot", false, "let the game play itself")
	flags.IntVar(&o.frames, "frames", 0,
		fmt.Sprintf("stop after at most `N` steps of 1/60 s, unthrottled (without a window, %d, or a whole game with -bot)",
			unattendedFrames))
	flags.BoolVar(&o.headless, "headless", false, "play with no window")
	flags.StringVar(&o.screenshot, "screenshot", "",
		"play with no window, and write the last frame to this PNG `file`; needs no display")
	flags.StringVar(&o.record, "record", "", "write the seed, the settings and each frame's input to this `file`")
	flags.StringVar(&o.replay, "replay", "", "play this recorded `file` to its end, and fail at the first frame that differs")
	flags.BoolVar(&o.unchecked, "unchecked", false, "with -replay, compare no hashes, as for a recording from another build")
	flags.StringVar(&o.saveFile, "save", "",
		"the `file` in which the arena or the dungeon saves (default facet/arena.json or dungeon.json in the user's configuration folder)")
	flags.StringVar(&o.quality, "quality", "auto",
		"the `level` of graphics: low, high, or auto for low in a window with no graphics card")
	flags.BoolVar(&o.fullscreen, "fullscreen", false, "cover the screen")
	flags.BoolVar(&o.mute, "mute", false, "play no sound")
	flags.BoolVar(&o.json, "json", false, "print the result as JSON")
	return flags
}

func givenFlags(flags *flag.FlagSet) map[string]bool {
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	return given
}

func (o *options) check(flags *flag.FlagSet) error {
	given := givenFlags(flags)
	if given["n"] && !given["scene"] {
		o.scene = "swarm"
	}
	switch {
	case !slices.Contains([]string{"auto", "low", "high"}, o.quality):
		return fmt.Errorf("unknown quality %.40q; choose from auto, low, high", o.quality)
	case given["edit"]:
		return o.checkEdit(given)
	case given["n"] && (o.scene == "arena" || o.scene == "dungeon"):
		return errors.New("-n is the size of the swarm; leave it out, or choose -scene swarm")
	case given["frames"] && o.frames < 1:
		return fmt.Errorf("-frames %d is out of range; choose 1 or more", o.frames)
	case given["screenshot"] && o.screenshot == "":
		return errors.New("-screenshot needs a file name, such as game.png")
	case o.fullscreen && (o.headless || o.screenshot != ""):
		return errors.New("-fullscreen needs a window; leave it out, or leave out -headless and -screenshot")
	}
	if err := o.checkGame(); err != nil {
		return err
	}
	return o.checkFiles(given)
}

func (o *options) checkGame() error {
	switch {
	case games[o.scene] == nil:
		return fmt.Errorf("unknown scene %.40q; choose from arena, dungeon, swarm", o.scene)
	case o.size < 0 || o.size > swarm.MaxSize:
		return fmt.Errorf("-n %d is out of range; choose from 0 to %d", o.size, swarm.MaxSize)
	}
	return nil
}
