// Package replay records a game's time steps and input to a text file, and plays them back to the same state.
//
//	recorder, err := replay.Create("run.replay", scene, replay.Header{Seed: seed}, replay.RecordOptions{})
//	err = window.Run(recorder, window.Config{})
//	err = recorder.Close()
//
//	recording, err := replay.ReadFile("run.replay")
//	scene := newGame(recording.Seed)
//	err = replay.NewPlayer(scene, recording, replay.PlayOptions{}).Finish()
//
// docs/replay.md gives the format, and what a game must do to be replayable.
package replay
