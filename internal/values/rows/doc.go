// Package rows is the part of a table that ecs shares with Facet's own packages: a column's memory, the marks on its
// rows, and the few operations on a world that are too sharp to promise to users.
package rows
