package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/facet/facet/internal/sys/cli"
	"github.com/facet/facet/systems/replay"
)

// recordedFlags set the game up, so a recording holds them as its settings. The seed has a line of its own.
var recordedFlags = []string{"scene", "n", "bot"}

func headerOf(o options, flags *flag.FlagSet) replay.Header {
	header := replay.Header{Seed: o.seed, Settings: map[string]string{}}
	for _, name := range recordedFlags {
		header.Settings[name] = flags.Lookup(name).Value.String()
	}
	return header
}

func (o *options) checkFiles(given map[string]bool) error {
	switch {
	case given["record"] && o.record == "":
		return errors.New("-record needs a file name, such as run.replay")
	case given["replay"] && o.replay == "":
		return errors.New("-replay needs a file name, such as run.replay")
	case o.record != "" && o.replay != "":
		return errors.New("-record and -replay do not go together; choose one")
	case o.unchecked && o.replay == "":
		return errors.New("-unchecked is for a replay; add -replay FILE")
	case cli.SameFile(o.screenshot, o.record) || cli.SameFile(o.screenshot, o.replay):
		return errors.New("-screenshot would overwrite the recording; give it another file")
	}
	return nil
}

// setRecordedFlag gives a flag its recorded value. It is a wrong call if the command line gave it another.
func (o *options) setRecordedFlag(flags *flag.FlagSet, name, recorded string) error {
	value := flags.Lookup(name).Value
	asked := value.String()
	if err := value.Set(strings.ToLower(recorded)); err != nil {
		return fmt.Errorf("%s: the setting %s %.40q is no value for -%s", o.replay, name, recorded, name)
	}
	if givenFlags(flags)[name] && asked != value.String() {
		return cli.WrongCall(fmt.Errorf("-%s=%s contradicts %s, which was recorded with -%s=%s; leave the flag out",
			name, asked, o.replay, name, value))
	}
	return nil
}

// noteOtherRevision tells the viewer of a recording whose hashes cannot be compared with this build's.
func noteOtherRevision(stderr io.Writer, path string, recording *replay.Recording) {
	if recording.Revision() == replay.Revision() {
		return
	}
	origin := "an earlier revision"
	if recording.Revision() > 0 {
		origin = fmt.Sprintf("revision %d", recording.Revision())
	}
	fmt.Fprintf(stderr, "%s is from %s of the simulation and this is revision %d, so hashes are not compared "+
		"and the game may go differently.\n", path, origin, replay.Revision())
}

// readRecording reads the file of -replay, and sets the flags that it holds.
func (o *options) readRecording(flags *flag.FlagSet) (err error) {
	o.recording, err = replay.ReadFile(o.replay)
	if err != nil {
		return err
	}
	seed := strconv.FormatUint(o.recording.Seed, 10)
	if err := o.setRecordedFlag(flags, "seed", seed); err != nil {
		return err
	}
	for _, name := range recordedFlags {
		recorded, found := o.recording.Settings[name]
		if !found {
			return fmt.Errorf("%s has no setting %q; is it a recording of another game?", o.replay, name)
		}
		if err := o.setRecordedFlag(flags, name, recorded); err != nil {
			return err
		}
	}
	if err := o.checkGame(); err != nil {
		return fmt.Errorf("%s: %w", o.replay, err)
	}
	return nil
}
