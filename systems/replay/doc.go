// Package replay records a game's time steps and input to a text file, and plays them back to the same state.
//
// [Create] gives a [Recorder], which is stepped in place of the game. [ReadFile] and [NewPlayer] play the file on a new game.
//
// docs/replay.md gives the format, and what a game must do to be replayable.
package replay
