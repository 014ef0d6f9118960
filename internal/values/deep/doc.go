// Package deep copies and hashes values of any type through all that they refer to, unexported fields included.
//
// A type T changes that in two ways. With a method CopyFrom(*T) it copies itself. With a method
// OutsideSnapshots(), a pointer to it is kept as it is and what it points to is not hashed.
package deep
