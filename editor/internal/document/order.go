package document

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/format/order"
)

// Siblings, scripts and widgets are in the file's order, but for those that have an index, which is their place among all.
// An edit that adds or removes one must therefore count again.

// ordering is one kind of item that has an order among all of the file's.
type ordering struct {
	key string
	// written returns the items of an entry that is no instance, and count how many an object has.
	written func(entry *jsonedit.Node) []*jsonedit.Node
	count   func(*facade.GameObject) int
}

func (d *Document) orderings() []ordering {
	scripts := ordering{
		key:     keyAddedIndex,
		written: func(entry *jsonedit.Node) []*jsonedit.Node { return entry.Get(keyScripts).Items() },
		count:   func(o *facade.GameObject) int { return len(d.scriptsOf(o)) },
	}
	widgets := ordering{
		key: keyWidgetIndex,
		written: func(entry *jsonedit.Node) []*jsonedit.Node {
			if entry.Get(keyComponents).Get("Widget") == nil {
				return nil
			}
			return []*jsonedit.Node{entry}
		},
		count: func(o *facade.GameObject) int {
			if o.GetWidget() == nil {
				return 0
			}
			return 1
		},
	}
	// Few files have any index, and this spares the others a look into every entry.
	return slices.DeleteFunc([]ordering{scripts, widgets}, func(o ordering) bool {
		has := func(spelling string) bool { return bytes.Contains(d.text, []byte(spelling[1:])) }
		return !has(o.key) && !has(strings.ToLower(o.key)) && !has(strings.ToUpper(o.key))
	})
}

// keepOrders notes the order of the scripts and widgets. It returns an apply that keeps that order, with new ones last.
// Only the engine knows how many an instance has, so the indices are written once the edit has been applied.
func (d *Document) keepOrders() (apply func() error) {
	orderings := d.orderings()
	var old [][]*jsonedit.Node
	for _, o := range orderings {
		items, _ := d.itemsOf(o)
		old = append(old, inTrueOrder(items, o.key))
	}
	return func() error {
		tree := d.tree
		if err := d.apply(); err != nil || len(orderings) == 0 {
			return err
		}
		d.tree = tree
		for i, o := range orderings {
			items, isStandIn := d.itemsOf(o)
			if wanted := nextOrder(old[i], items, isStandIn); !slices.Equal(inTrueOrder(items, o.key), wanted) {
				writeOrder(items, wanted, o.key, nil)
			}
		}
		return d.apply()
	}
}

// itemsOf lists items in the file's order, with stand-ins for those of instances.
func (d *Document) itemsOf(kind ordering) (items []*jsonedit.Node, isStandIn map[*jsonedit.Node]bool) {
	isStandIn = map[*jsonedit.Node]bool{}
	for _, o := range d.Objects() {
		if !inherits(o) {
			items = append(items, kind.written(d.ownValues(o))...)
			continue
		}
		for range kind.count(o.Object) {
			standIn := jsonedit.Parse(emptyObject)
			isStandIn[standIn] = true
			items = append(items, standIn)
		}
	}
	return items, isStandIn
}

// nextOrder sorts items as they were, and new ones last. A stand-in can have no index, so it goes before all that follow it in the file.
func nextOrder(old, items []*jsonedit.Node, isStandIn map[*jsonedit.Node]bool) []*jsonedit.Node {
	ranks := map[*jsonedit.Node]int{}
	for i, item := range old {
		ranks[item] = i
	}
	least := math.MaxInt
	for i, item := range slices.Backward(items) {
		if _, isOld := ranks[item]; isStandIn[item] {
			ranks[item] = least
		} else if !isOld {
			ranks[item] = len(old) + i
		}
		least = min(least, ranks[item])
	}
	return slices.SortedStableFunc(slices.Values(items), func(a, b *jsonedit.Node) int { return cmp.Compare(ranks[a], ranks[b]) })
}

// inTrueOrder sorts items as the engine does when it loads them.
func inTrueOrder(items []*jsonedit.Node, key string) []*jsonedit.Node {
	index := func(item *jsonedit.Node) int {
		if n, has := item.Get(key).Number(); has {
			return int(n)
		}
		return -1
	}
	return slices.Clone(order.Sort(items, index))
}

// writeOrder takes items in the file's order, and gives an index to those that are out of place and to some others.
func writeOrder(items, wanted []*jsonedit.Node, key string, always map[*jsonedit.Node]bool) {
	places := make(map[*jsonedit.Node]int, len(wanted))
	for place, item := range wanted {
		places[item] = place
	}
	// An item that comes before all that follow it in the file is in place.
	least := len(items)
	for _, item := range slices.Backward(items) {
		if places[item] < least && !always[item] {
			least = places[item]
			remove(item, key)
		} else {
			put(item, key, integer(places[item]))
		}
	}
}

// removeIndices is for the copy of an entry, whose scripts and widget are new.
func removeIndices(entry *jsonedit.Node) {
	remove(entry, keyWidgetIndex)
	for _, script := range entry.Get(keyScripts).Items() {
		remove(script, keyAddedIndex)
	}
}
