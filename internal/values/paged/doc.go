// Package paged lets one copy of a long array follow another by copying only the pages in which they differ.
// Snapshots use it, so that their cost goes by what has changed.
package paged
