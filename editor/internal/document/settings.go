package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/facet/facet/editor/internal/document/jsonedit"
)

// JSONAt returns the value at a path of keys from the top of the file, without comments, or nil.
func (d *Document) JSONAt(path []string) json.RawMessage {
	node := d.root()
	for depth := range path {
		node = childAt(node, path, depth)
	}
	if node == nil {
		return nil
	}
	return node.JSON()
}

func childAt(node *jsonedit.Node, path []string, depth int) *jsonedit.Node {
	const depthOfID = 2
	if depth == depthOfID && strings.EqualFold(path[0], keyAssets) {
		return node.GetExact(path[depth])
	}
	return node.Get(path[depth])
}

// SetAt sets a value among the settings or the file's own assets, such as {"assets", "materials", "Red", "Color"}.
// It adds the objects on the way that are missing.
func (d *Document) SetAt(path []string, value json.RawMessage) error {
	return d.set(func() error {
		if len(path) == 0 || !strings.EqualFold(path[0], keySettings) && !strings.EqualFold(path[0], keyAssets) {
			return errors.New(`only the "settings" and the "assets" can be set by a path`)
		}
		next, err := parseJSON(value)
		if err != nil {
			return err
		}
		node := d.root()
		depth := 0
		for ; depth < len(path) && childAt(node, path, depth) != nil; depth++ {
			node = childAt(node, path, depth)
		}
		if depth == len(path) {
			if next.IsObject() && !jsonedit.Equal(node, next) {
				d.raiseVersion() // It may have keys that are new.
			}
			merge(node, node, next, nil)
			return nil
		}
		if node.IsNull() {
			node.Replace(jsonedit.Parse(emptyObject))
		} else if !node.IsObject() {
			return fmt.Errorf("%s has no %s", strings.Join(path[:depth], "."), path[depth])
		}
		for _, key := range slices.Backward(path[depth+1:]) {
			outer := jsonedit.Parse(emptyObject)
			outer.Add(key, next, jsonedit.Compact)
			next = outer
		}
		node.Add(path[depth], next, styleOfNew(path), keyOrder...)
		d.raiseVersion()
		return nil
	})
}

// styleOfNew gives a new asset lines of its own, to which its other fields can be added.
func styleOfNew(path []string) jsonedit.Style {
	if len(path) == 3 && strings.EqualFold(path[0], keyAssets) {
		return jsonedit.Tidy
	}
	return jsonedit.Compact
}
