// Package wire turns Go values into bytes and back, with all that they refer to and their unexported fields.
// The bytes name their types and fields, so a program that has gained fields still reads them. Reading trusts nothing.
package wire
