// Package audio plays sounds in a world.
//
// A [Source] is a component. Whether it is playing is game state, which the [Player] advances by the game's unscaled time.
// A [Mixer] reads that state and makes the samples for a device. It never writes to the state, so a game runs the same with
// a device, without one and headless.
package audio
