// Package editor edits a scene file in a window, with a game's own scripts and components, and plays it there.
//
// A game calls [Run] in place of window.Run. One that does not import this package pays nothing for it.
// The manual's page is docs/editor.md.
package editor
