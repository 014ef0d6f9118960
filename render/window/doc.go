// Package window puts a game on screen, or draws it offscreen where there is no display.
//
//	err := window.Run(scene, window.Config{Title: "My game"})
//
// It needs cgo and OpenGL 4.1.
package window
