// Command game plays Facet's sample game, in a window or without one. Run it with -h for its flags.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/facet/facet/cmd/game/swarm"
	"github.com/facet/facet/internal/cli"
	"github.com/facet/facet/systems/replay"
)

// unattendedFrames ends a run that has no window to close, unless -frames says otherwise.
const unattendedFrames = 600

type options struct {
	scene      string
	swarm      swarm.Config
	frames     int // 0 plays in real time
	headless   bool
	screenshot string
	json       bool

	record, replay string
	unchecked      bool
	header         replay.Header     // for -record
	recording      *replay.Recording // from -replay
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

func run(args []string, stdout, stderr io.Writer) int {
	var o options
	flags := cli.NewFlags("game")
	flags.StringVar(&o.scene, "scene", "swarm", "the `name` of the game to play")
	flags.IntVar(&o.swarm.Size, "n", 20_000, "objects in the swarm")
	flags.Uint64Var(&o.swarm.Seed, "seed", 1, "decides where everything starts")
	flags.BoolVar(&o.swarm.Bot, "bot", false, "let the game play itself")
	flags.IntVar(&o.frames, "frames", 0, fmt.Sprintf("stop after at most `N` steps of 1/60 s, unthrottled (default %d without a window)", unattendedFrames))
	flags.BoolVar(&o.headless, "headless", false, "play with no window")
	flags.StringVar(&o.screenshot, "screenshot", "", "play with no window, and write the last frame to this PNG `file`; needs no display")
	flags.StringVar(&o.record, "record", "", "write the seed, the settings and each frame's input to this `file`")
	flags.StringVar(&o.replay, "replay", "", "play this recorded `file` to its end, and fail at the first frame that differs")
	flags.BoolVar(&o.unchecked, "unchecked", false, "with -replay, compare no hashes, as for a recording from another build")
	flags.BoolVar(&o.json, "json", false, "print the result as JSON")

	return cli.Command{
		Flags:   flags,
		Summary: "Steer the hero through the swarm with WASD or the arrows, and pick up every gem. The wheel zooms and Esc quits.",
		Check:   func() error { return o.check(flags) },
		Run: func() error {
			if o.replay != "" {
				if err := o.readRecording(flags); err != nil {
					return err
				}
			}
			o.header = headerOf(o, flags)
			r, err := play(o)
			if err != nil {
				return err
			}
			if o.screenshot != "" {
				fmt.Fprintf(stderr, "Wrote the last frame to %s.\n", o.screenshot)
			}
			if o.json {
				return json.NewEncoder(stdout).Encode(r)
			}
			_, err = fmt.Fprintf(stdout, "%s after %d frames: %d objects, %d draw calls, hash %s\n", r.Outcome, r.Frames, r.Objects, r.DrawCalls, r.Hash)
			return err
		},
	}.Main(args, stdout, stderr)
}

func givenFlags(flags *flag.FlagSet) map[string]bool {
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	return given
}

func (o *options) check(flags *flag.FlagSet) error {
	given := givenFlags(flags)
	switch {
	case given["frames"] && o.frames < 1:
		return fmt.Errorf("-frames %d is out of range; choose 1 or more", o.frames)
	case given["screenshot"] && o.screenshot == "":
		return errors.New("-screenshot needs a file name, such as swarm.png")
	}
	return cmp.Or(o.checkGame(), o.checkFiles(given))
}

func (o *options) checkGame() error {
	switch {
	case o.scene != "swarm":
		return fmt.Errorf("unknown scene %.40q; choose from swarm", o.scene)
	case o.swarm.Size < 0 || o.swarm.Size > swarm.MaxSize:
		return fmt.Errorf("-n %d is out of range; choose from 0 to %d", o.swarm.Size, swarm.MaxSize)
	}
	return nil
}
