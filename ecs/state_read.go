package ecs

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/internal/values/wire"
)

// stateReader reads one state into a bare world, and checks it there. Only then does it touch the real one, as a Restore does.
type stateReader struct {
	world, bare *World
	rules       *rows.Rules
	decoder     *wire.Decoder
	scene       rows.Reader // It is nil without a scene.
	state       *sentState
	assets      rows.Assets

	// sentColumns has the block of each of the bare world's columns.
	sentColumns map[*column]wire.Block
	events      map[string]*arrivingEvents
	// queries has the world's own by their keys, and madeQueries those that only the state has.
	queries     map[queryKey]*Query
	madeQueries []*Query
	readers     []arrivingReader
}

func (w *World) readState(in io.Reader, rules *rows.Rules) error {
	if err := w.checkTransferable(rules); err != nil {
		return err
	}
	r := &stateReader{world: w, bare: NewWorld(), rules: rules, sentColumns: map[*column]wire.Block{}}
	r.bare.storage = sliceStorage{}
	r.bare.columnLimit = w.columnLimit
	if err := r.open(in); err != nil {
		return err
	}
	for _, stage := range [...]func() error{r.makeTables, r.makeSlots, r.listEvents, r.beginScene, r.readValues, r.check, r.matchReaders} {
		if err := stage(); err != nil {
			return err
		}
	}
	r.commit()
	return nil
}

func (r *stateReader) open(in io.Reader) (err error) {
	forms := wire.Forms{}
	addQueryForms(forms, nil, r.restoreQuery)
	wire.Add(forms, nil, r.restoreSceneReceiver)
	if r.world.extension != nil {
		r.scene = r.world.extension.NewReader(r.rules, forms)
	}
	r.state, err = openState(in, func(document *wire.Document) *wire.Decoder {
		r.decoder = wire.NewDecoder(document, r.rules.Types, forms, r.find)
		return r.decoder
	})
	switch {
	case err != nil:
		return err
	case r.scene == nil && len(r.state.Scene) > 0:
		return errors.New("it is the state of a scene; read it into the engine of one")
	case r.scene != nil && len(r.state.Scene) == 0:
		return errors.New("it is the state of an engine with no scene; read it into such an engine")
	}
	r.assets, err = r.rules.OpenAssets(r.state.Assets)
	return err
}

// typeNamed returns one of the types that the state is made of.
func (r *stateReader) typeNamed(kind, name string) (reflect.Type, error) {
	t := r.rules.Types.Standalone(name)
	if t == nil {
		return nil, fmt.Errorf("it has the %s %.200s, which this engine does not know; "+
			"if it is a state of the same program, give that type to systems.WithType", kind, name)
	}
	return t, nil
}

func (r *stateReader) resourceNamed(name string) (reflect.Type, error) {
	for _, known := range r.world.resources {
		if plan.IsFacets(known.of) && plan.Name(known.of) == name {
			return known.of, nil
		}
	}
	return r.typeNamed("resource", name)
}

// admit returns the bare world's record of a component type, if the real world would take the type.
func (r *stateReader) admit(name string) (*component, error) {
	t, err := r.typeNamed("component", name)
	if err != nil {
		return nil, err
	}
	if c := r.bare.byType.find(t); c != nil {
		return c, nil
	}
	if r.world.admit != nil {
		if err := r.world.admit(t); err != nil {
			return nil, err
		}
	}
	if err := r.checkTypeRoom(t); err != nil {
		return nil, err
	}
	return r.bare.register(t), nil
}

// checkTypeRoom returns an error unless the real world has room for a component type, beside those that the bare one has.
func (r *stateReader) checkTypeRoom(t reflect.Type) error {
	if r.world.byType.find(t) != nil {
		return nil
	}
	count := len(r.world.components)
	for _, c := range r.bare.components {
		if c.typ != t && r.world.byType.find(c.typ) == nil {
			count++
		}
	}
	if count >= maxComponentTypes {
		return fmt.Errorf("with %v the world would have over %d component types", t, maxComponentTypes)
	}
	return nil
}

func (r *stateReader) makeTables() error {
	for _, sent := range r.state.Tables {
		var types mask
		components := make([]*component, len(sent.Columns))
		for i, column := range sent.Columns {
			c, err := r.admit(column.Type)
			if err != nil {
				return err
			}
			if err := r.decoder.Spend(columnOverhead(c) + int64(len(sent.Entities))*int64(max(c.size, 1))); err != nil {
				return err
			}
			if types.has(c.id) {
				return damaged("a table has the component %v twice", c.typ)
			}
			types.add(c.id)
			components[i] = c
		}

		t := r.bare.tableWith(types)
		switch {
		case t.ordered:
			return damaged("it has the table %v twice", t)
		case len(sent.Entities) > t.maxRows:
			return fmt.Errorf("the table %v has %d entities, and this world's limit is %d", t, len(sent.Entities), t.maxRows)
		}
		r.bare.appendToOrder(t)
		r.bare.growTable(t, len(sent.Entities))
		t.entities = sent.Entities
		t.arrivals++
		for i, c := range components {
			r.sentColumns[c.columnIn(t.id)] = sent.Columns[i].Values
		}
	}
	return nil
}

// makeSlots checks that each index up to some number is in the state once.
func (r *stateReader) makeSlots() error {
	w := r.bare
	var occupied int64
	for _, t := range w.order {
		occupied += int64(len(t.entities))
	}
	count := occupied + int64(len(r.state.Free)+len(r.state.Retired))
	if count > wire.MaxBytes/4 {
		return damaged("its tables share their entities")
	}
	if err := r.decoder.Spend(count * int64(reflect.TypeFor[slot]().Size())); err != nil {
		return err
	}
	w.slots = make([]slot, count)
	w.occupied = int(occupied)

	valid := true
	place := func(e Entity, table, row uint32) {
		index := uint64(uint32(e))
		valid = valid && index < uint64(count) && w.slots[index].generation == 0 && e.Generation()-1 < lastGeneration
		if valid {
			w.slots[index] = slot{e.Generation(), table, row}
		}
	}
	for _, t := range w.order {
		for row, e := range t.entities {
			place(e, t.id, uint32(row))
		}
	}
	for _, e := range slices.Backward(r.state.Free) {
		place(e, freeTable, w.firstFree)
		w.firstFree = uint32(e)
	}
	for _, index := range r.state.Retired {
		place(lastGeneration<<32|Entity(index), freeTable, 0)
	}
	if !valid {
		return damaged("its entities are not numbered as a world's are")
	}
	return nil
}

func (r *stateReader) beginScene() error {
	if r.scene == nil {
		return nil
	}
	return r.scene.Begin(r.decoder, r.state.Scene, func(e uint64) bool { return r.bare.Alive(Entity(e)) })
}

func (r *stateReader) readValues() error {
	for _, t := range r.bare.order {
		for _, column := range t.columns {
			if err := r.readColumn(column); err != nil {
				return err
			}
		}
	}
	for _, sent := range r.state.Resources {
		if err := r.readResource(sent); err != nil {
			return err
		}
	}
	return r.readEvents()
}

// readColumn starts from the component's default, which a field that the state lacks keeps.
func (r *stateReader) readColumn(column *column) error {
	c := column.component
	run := stateRun{&c.subject, c.plan, column.Base, len(column.table.entities), column}
	number := r.sentColumns[column]
	isSent := number != 0 && !r.world.isLocal(c.typ)
	if run.n == 0 {
		return nil
	}
	if !isSent || !r.decoder.IsWhole(number, c.plan) {
		r.fillWithDefault(column)
	}
	if !isSent {
		return nil
	}
	return run.aboutBlock(Entity.String, r.decoder.Values(number, c.plan, run.values, run.n))
}

func (r *stateReader) fillWithDefault(column *column) {
	c := column.component
	for row := range uint32(len(column.table.entities)) {
		value := r.rules.Default(c.typ)
		if value == nil {
			return
		}
		c.copy(column.at(row), reflect.ValueOf(value).UnsafePointer())
	}
}

func (r *stateReader) readResource(sent sentValues) error {
	t, err := r.resourceNamed(sent.Type)
	if err != nil || r.world.isLocal(t) {
		return err
	}
	if err := r.decoder.Spend(int64(t.Size())); err != nil {
		return err
	}
	resource := r.bare.resourceFor(t)
	if resource.present || resource.outside {
		return damaged("it cannot have the resource %v", t)
	}
	resource.present = true
	run := stateRun{&resource.subject, resource.plan, resource.value, 1, nil}
	read := r.decoder.Values
	if r.world.movesOnArrival(t) {
		read = r.decoder.UnsharedValues
	}
	return run.aboutBlock(Entity.String, read(sent.Values, run.plan, run.values, 1))
}

func (r *stateReader) check() (err error) {
	r.bare.eachState(func(run stateRun) {
		if problem := run.plan.Problem(); err == nil && problem != nil && !r.world.isLocal(run.plan.Type) {
			err = fmt.Errorf("in the %v: %w", run.subject, problem)
		}
	})
	if err != nil {
		return err
	}
	if err := r.world.checkValues(r.bare, r.rules, Entity.String); err != nil || r.scene == nil {
		return err
	}
	return r.scene.Finish(r.bare)
}

// sliceStorage is that of a bare world, whose tables are sized once.
type sliceStorage struct{}

func (sliceStorage) addType(reflect.Type) {}

func (sliceStorage) grow(t *table, n int) (moved bool) {
	t.capacity = n
	for _, column := range t.columns {
		var values buffer
		values.reserve(column.component.typ, n)
		column.Base = values.data
	}
	return true
}
