// Package app runs a game on a player's machine, where it needs a folder for its saves, and nobody reads a terminal.
package app
