package soak

import (
	"flag"
	"runtime/debug"
	"slices"
)

var (
	full = flag.Bool("soak.full", false, "run at the full size")
	seed = flag.Uint64("soak.seed", 1, "the seed of every random choice")
	from = flag.Int("soak.from", 0, "begin with the round that has this operation")
)

func size[T any](tiny, whole T) T {
	if *full {
		return whole
	}
	return tiny
}

func hasRaceDetector() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}
