// Package audio plays sounds in a world.
//
// A [Source] is a component, and whether it plays is game state, which the [Player] moves on by the game's unscaled time.
// A [Mixer] follows that state and makes samples of it for a device. Nothing flows back, so a game runs the same with
// a device, without one and headless.
package audio
