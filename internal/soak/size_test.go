package soak

import (
	"flag"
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
