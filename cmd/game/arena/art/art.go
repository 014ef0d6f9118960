// Package art holds the arena's models, icons and sounds. The program in make generates them all.
//
// Models are in metres, stand on the origin and face -Z.
package art

import "embed"

//go:generate go run ./arena-art

// Files has the .glb, .png and .wav files at its root.
//
//go:embed *.glb *.png *.wav
var Files embed.FS
