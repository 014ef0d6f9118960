// Package reload watches a folder, so that a file which is saved shows in the running game.
//
// Watch does all of it for a scene that is being stepped. New only gives the files that have changed, for facade.Scene.Reload.
package reload
