// Package display has the settings that a game's options screen changes: fullscreen, the window's size, vsync and quality,
// and also its icon and cursor picture.
//
// They are a resource of the world, so scripts and systems reach them, and tests need no window. A window applies
// what has changed at its next Poll or Draw. They belong to the player's machine, so snapshots, hashes, scene files
// and recordings leave them out.
package display
