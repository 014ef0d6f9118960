// Package checks holds the tests of the project as a whole: that the manual is true, that imports point down,
// and that a line of code does one thing.
package checks
