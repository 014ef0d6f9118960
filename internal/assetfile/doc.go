// Package assetfile writes assets as JSON by what leads to them, and finds them again: by a name that the program has given,
// as a primitive, as a file or a part of one, or by their values if they are small. Scene files use a Saver and a Loader,
// and states use Write and Open. docs/files.md has the format.
package assetfile
