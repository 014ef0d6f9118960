package ecs

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/internal/values/wire"
)

// comparedState is one of the two states of a Diff.
type comparedState struct {
	*sentState
	decoder *wire.Decoder
	values  []comparedValue
	index   map[valueKey]int
}

// valueKey is the same for a value and its twin in the other state.
type valueKey struct {
	entity Entity
	name   string
	// nth counts an entity's values of one name, such as its scripts of one type.
	nth int
}

type comparedValue struct {
	valueKey
	block wire.Block // It is 0 for an entity itself, and for a local component.
	row   int        // It is wholeBlock for values that belong to no entity.
}

const wholeBlock = -1

func diffStates(first, second io.Reader, labels func([]byte) ([]string, error)) (*rows.Difference, error) {
	a, err := openCompared(first, labels)
	if err != nil {
		return nil, fmt.Errorf("the first state: %w", err)
	}
	b, err := openCompared(second, labels)
	if err != nil {
		return nil, fmt.Errorf("the second state: %w", err)
	}

	comparer := wire.NewComparer(a.decoder.Document, b.decoder.Document)
	// Queries that were made in abandoned frames count towards this, and so it differs between equal states.
	comparer.Ignored = [2]string{reflect.TypeFor[sentQuery]().String(), "Ordinal"}
	var found *rows.Difference
	comesFirst := func(key valueKey) bool { return found == nil || rank(key.entity) < rank(Entity(found.Entity)) }
	for _, value := range a.values {
		if !comesFirst(value.valueKey) {
			continue
		}
		difference, err := compareValue(comparer, value, b)
		if err != nil {
			return nil, err
		}
		if difference != nil {
			found = &rows.Difference{Entity: uint64(value.entity), Type: value.name, Difference: *difference}
		}
	}
	for _, value := range b.values {
		if _, inBoth := a.index[value.valueKey]; !inBoth && comesFirst(value.valueKey) {
			found = &rows.Difference{Entity: uint64(value.entity), Type: value.name, Difference: wire.Difference{A: missing, B: present}}
		}
	}
	if found == nil {
		return compareLayouts(a, b), nil
	}
	found.Object = cmp.Or(a.nameOf(found.Entity), b.nameOf(found.Entity))
	return found, nil
}

func (s *comparedState) nameOf(entity uint64) string {
	if len(s.Scene) > 0 {
		objects := &s.Scene[0]
		if i := slices.Index(objects.Entities, entity); i >= 0 && i < len(objects.Names) {
			return objects.Names[i]
		}
	}
	return ""
}

const (
	present = "present"
	missing = "missing"
)

// rank puts entities in the order of their indices, and what belongs to none after them.
func rank(e Entity) uint64 {
	if e == 0 {
		return 1 << 32
	}
	return uint64(uint32(e))
}

func compareValue(comparer *wire.Comparer, value comparedValue, in *comparedState) (*wire.Difference, error) {
	i, inBoth := in.index[value.valueKey]
	if !inBoth {
		return &wire.Difference{A: present, B: missing}, nil
	}
	twin := in.values[i]
	switch {
	case value.block == 0 || twin.block == 0:
		return nil, nil
	case value.row == wholeBlock || twin.row == wholeBlock:
		return comparer.Blocks(value.block, twin.block)
	}
	return comparer.Rows(value.block, value.row, twin.block, twin.row)
}

// compareLayouts looks at what is left once every value is equal.
func compareLayouts(a, b *comparedState) *rows.Difference {
	differs := func(what string, first, second any) *rows.Difference {
		return &rows.Difference{Type: what, Difference: wire.Difference{A: fmt.Sprintf("%.200s", fmt.Sprint(first)), B: fmt.Sprintf("%.200s", fmt.Sprint(second))}}
	}
	if len(a.Tables) != len(b.Tables) {
		return differs("the number of tables", len(a.Tables), len(b.Tables))
	}
	for i, table := range a.Tables {
		twin := b.Tables[i]
		if !slices.Equal(table.names(), twin.names()) {
			return differs("the order of tables", table.names(), twin.names())
		}
		for row, e := range table.Entities[:min(len(table.Entities), len(twin.Entities))] {
			if e != twin.Entities[row] {
				return differs("the order of rows", e, twin.Entities[row])
			}
		}
	}
	if !slices.Equal(a.Free, b.Free) {
		return differs("the entities to come", a.Free, b.Free)
	}
	if first, second := a.backlogs(), b.backlogs(); !slices.Equal(first, second) {
		return differs("the events that each receiver has yet to read", first, second)
	}
	return nil
}

func (t sentTable) names() (names []string) {
	for _, column := range t.Columns {
		names = append(names, column.Type)
	}
	return names
}

// backlogs leaves out receivers that are up to date, as Hash does.
func (s *comparedState) backlogs() (all []int) {
	for _, events := range s.Events {
		for _, receiver := range events.Receivers {
			if receiver.Backlog > 0 {
				all = append(all, receiver.Backlog)
			}
		}
	}
	return all
}

func openCompared(r io.Reader, labels func([]byte) ([]string, error)) (s *comparedState, err error) {
	s = &comparedState{index: map[valueKey]int{}}
	findNothing := func(wire.Place, reflect.Type, reflect.Type) (unsafe.Pointer, error) { return nil, wire.ErrDamaged }
	s.sentState, err = openState(r, func(document *wire.Document) *wire.Decoder {
		s.decoder = wire.NewDecoder(document, wire.NewTypes(), nil, findNothing)
		return s.decoder
	})
	if err != nil {
		return nil, err
	}
	assets, err := labels(s.Assets)
	if err != nil {
		return nil, err
	}
	s.decoder.Describe = func(place wire.Place) string {
		if place.Kind == assetPlace && uint(place.Index) < uint(len(assets)) {
			return assets[place.Index]
		}
		return describePlace(place)
	}
	return s, s.listValues()
}

func describePlace(place wire.Place) string {
	text := "the " + place.Kind
	if place.Name != "" {
		text += " " + place.Name
	}
	if place.Index != 0 {
		text += fmt.Sprintf(" #%d", place.Index)
	}
	if place.Entity != 0 {
		text += " of " + Entity(place.Entity).String()
	}
	if place.Path != "" {
		text += ", at " + place.Path
	}
	return text
}

// listValues lists each entity's own values before the scene's, and then what belongs to no entity.
func (s *comparedState) listValues() error {
	// Lists may be shared, so their lengths are not bounded by the bytes. Each real value takes a byte at least.
	var count int64
	for _, table := range s.Tables {
		count += int64(len(table.Entities)) * int64(1+len(table.Columns))
	}
	for _, run := range s.Scene {
		count += int64(len(run.Entities))
	}
	for _, events := range s.Events {
		count += int64(len(events.Receivers))
	}
	if err := s.decoder.Spend(16 * count); err != nil {
		return err
	}

	counts := map[valueKey]int{}
	add := func(e Entity, name string, block wire.Block, row int) {
		key := valueKey{entity: e, name: name}
		if _, taken := s.index[key]; taken {
			counts[key]++
			key.nth = counts[key]
		}
		s.index[key] = len(s.values)
		s.values = append(s.values, comparedValue{key, block, row})
	}
	for _, table := range s.Tables {
		for row, e := range table.Entities {
			add(e, "", 0, row)
			for _, column := range table.Columns {
				add(e, column.Type, column.Values, row)
			}
		}
	}
	for _, resource := range s.Resources {
		add(0, resource.Type, resource.Values, 0)
	}
	for _, events := range s.Events {
		if s.decoder.Len(events.Values) > 0 {
			add(0, events.Type, events.Values, wholeBlock)
		}
	}
	for _, run := range s.Scene {
		for row, e := range run.Entities {
			add(Entity(e), run.Name, run.Values, row)
		}
		if run.Entities == nil && s.decoder.Len(run.Values) > 0 {
			add(0, run.Name, run.Values, wholeBlock)
		}
	}
	return nil
}
