//go:build !cgo

package window

import "fmt"

// Run returns an error that wraps ErrNoOpenGL, since drawing needs cgo. Go turns cgo off in silence where it finds no
// C compiler, and without this a game's main package would not compile there, nor "go test ./..." pass.
func Run(Game, Config) error {
	return fmt.Errorf("window: %w: this program was built without cgo; install a C compiler, and build it with CGO_ENABLED=1", ErrNoOpenGL)
}
