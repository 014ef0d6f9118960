// Package app gives a game that ships a folder for its saves, and a log file for players who have no terminal.
//
// A program's main calls [Main]. The manual's page is docs/shipping.md.
package app
