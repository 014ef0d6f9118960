// Package loaded remembers the files that this process has loaded assets from. A state may name those wherever they lie.
// The caches of package asset cannot tell, because they forget an asset whenever the collector frees it.
// It also has what package asset lets only Facet do, for reloading.
package loaded

import (
	"path"
	"strings"
	"sync"
)

var paths sync.Map

// Add notes an absolute path.
func Add(path string) { paths.Store(path, true) }

// Has reports whether an absolute path has been noted.
func Has(path string) bool {
	_, found := paths.Load(path)
	return found
}

// CleanName returns the one form of all the names that lead to a file in a Library.
func CleanName(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }
