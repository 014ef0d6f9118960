// Package replay records a game's time steps and input to a text file, and plays them back to the same state.
//
// [Create] gives a [Recorder], which is stepped in place of the game. [ReadFile] and [NewPlayer] play the file on a new game.
//
// A player compares hashes only with a recording of its own [Revision] of the simulation. [Player.Checked] tells whether it does.
//
// docs/replay.md gives the format, and what a game must do to be replayable.
package replay
