// Package reload watches a folder, so that a file which is saved shows in the running game.
//
// [Watch] reloads the changed files into a scene that is being stepped. [NewWatcher] only lists them, for a caller to pass to facade.Scene.Reload.
package reload
