//go:build cgo

package window

// Run opens a window and steps and draws the game in real time until the window is closed or the game quits.
// Call it from the main goroutine. For a loop of your own, use Open.
func Run(game Game, config Config) error {
	w, err := Open(config)
	if err != nil {
		return err
	}
	defer w.Close()
	for w.Poll(game.World()) {
		game.Step(w.FrameTime())
		if config.Warm {
			config.Warm = false
			if err := w.Warm(game.World()); err != nil {
				return err
			}
		}
		w.Draw(game.World())
	}
	return nil
}
