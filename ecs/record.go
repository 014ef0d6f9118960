package ecs

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/facet/facet/internal/values/rows"
)

// This file is the one record of which rows have changed.
//
// A write to a single row sets a bit in its column's Marks, which costs the same however many readers there are.
// When a reader asks, the marks are passed on to every subscription to that column, and cleared. A slice that is handed out
// for writing is only counted, and stands for all rows. Bits move with their rows. A column that nobody subscribes to has no bits.

// tableRecord is a table's part in the record of changes.
type tableRecord struct {
	subscriptions []*subscription
	sets          []*rows.Set // These are all the sets whose bits must follow the table's rows.
	// lent says that a tracked column has been handed out as a slice since the rows last changed.
	lent atomic.Bool
	// initialising is the rows that SpawnBatch is having filled in, whose slices need no mark as they are new.
	initialising Table
}

// subscription is what one reader has yet to hear of one table.
type subscription struct {
	reader    *reader
	table     *table
	columns   []*column // These are the watched columns that the table has.
	loansSeen []uint64  // They go by the index in columns.

	changed rows.Set
	// cause is the one column that all of changed comes from, or nil. Only a Watch reads it.
	cause *column

	taken      rows.Set // It is what Watch.ChangedRows returned last.
	takenCause *column

	added  rows.Set // It has the rows that are new to a reader that follows entities.
	recent rows.Set // It has the rows that PossibleChanges will report once more.
}

// markRow notes a write to one row. Chunks of one column may do so at the same time.
func (w *World) markRow(c *column, row uint32) {
	switch {
	case !w.concurrent:
		c.markAlone(row)
	case c.tracked:
		c.Marks.AddShared(row/64, 1<<(row%64))
	default:
		atomic.AddUint64(&c.writes, 1)
	}
}

func (c *column) markAlone(row uint32) {
	if c.tracked {
		c.Marks.Add(row)
	} else {
		c.writes++
	}
}

// markAll notes a write to every row.
func (c *column) markAll() {
	c.writes++
	if c.tracked {
		c.Marks.AddRange(0, len(c.table.entities))
	}
}

// lend notes that some of a column's rows are being handed out as a slice for writing.
func (w *World) lend(c *column, part Table) {
	switch {
	case part == c.table.initialising:
	case w.concurrent:
		atomic.AddUint64(&c.loans, 1)
	default:
		c.loans++
	}
	w.noteBorrowed(c)
	if c.tracked && !c.table.lent.Load() {
		c.table.lent.Store(true)
	}
	if c.comparison != nil {
		c.keepCopy(part)
	}
}

func (w *World) noteBorrowed(c *column) {
	if !w.concurrent {
		c.borrowedIn = w.borrowEpoch
	} else if atomic.LoadUint64(&c.borrowedIn) != w.borrowEpoch {
		atomic.StoreUint64(&c.borrowedIn, w.borrowEpoch)
	}
}

// lockRecord keeps apart systems that read changes side by side, since reading passes marks on to the others.
func (w *World) lockRecord() {
	if w.concurrent {
		w.recordLock.Lock()
	}
}

func (w *World) unlockRecord() {
	if w.concurrent {
		unlock(&w.recordLock)
	}
}

// unlock is apart so that unlockRecord is inlined.
//
//go:noinline
func unlock(m *sync.Mutex) { m.Unlock() }

// version grows with every write to the column.
func (c *column) version() uint64 {
	c.passMarksOn()
	return atomic.LoadUint64(&c.writes) + atomic.LoadUint64(&c.loans)
}

func (c *column) passMarksOn() {
	if c.Marks.Used() {
		c.emptyMarks()
	}
}

func (c *column) emptyMarks() {
	c.writes++
	c.touchRows(&c.Marks)
	if len(c.subscribers) == 0 {
		c.Marks.Clear()
		return
	}
	for _, s := range c.subscribers[1:] {
		s.noteCause(c)
		s.changed.AddAll(&c.Marks)
	}
	c.subscribers[0].noteCause(c)
	c.subscribers[0].changed.TakeAll(&c.Marks)
}

// track has the column mark its rows from now on.
func (c *column) track() {
	if !c.tracked {
		c.tracked = true
		c.table.addSet(&c.Marks)
	}
}

func (t *table) addSet(set *rows.Set) {
	set.Reserve(t.capacity)
	t.sets = append(t.sets, set)
}

// reserveRecord makes room in the record for as many rows as the table has room for.
func (t *table) reserveRecord() {
	for _, set := range t.sets {
		set.Reserve(t.capacity)
	}
	for _, column := range t.columns {
		column.reservePages()
		if column.comparison != nil {
			column.comparison.reserve(column)
		}
	}
}

// subscribe starts a reader's record of a table, in which all present rows are new.
func (r *reader) subscribe(t *table) *subscription {
	s := &subscription{reader: r, table: t}
	for _, c := range r.components {
		column := c.columnIn(t.id)
		if column == nil || slices.Contains(s.columns, column) {
			continue
		}
		column.track()
		column.subscribers = append(column.subscribers, s)
		if r.comparesSlices {
			column.compare()
		}
		s.columns = append(s.columns, column)
		s.loansSeen = append(s.loansSeen, 0)
	}
	t.addSet(&s.changed)
	if r.filter != nil {
		t.addSet(&s.added)
		t.addSet(&s.recent)
	}
	t.subscriptions = append(t.subscriptions, s)
	s.collect()
	s.arrive(0, len(t.entities))
	return s
}

func (s *subscription) cancel() {
	t := s.table
	isThis := func(other *subscription) bool { return other == s }
	t.subscriptions = slices.DeleteFunc(t.subscriptions, isThis)
	t.sets = slices.DeleteFunc(t.sets, func(set *rows.Set) bool { return set == &s.changed || set == &s.added || set == &s.recent })
	for _, column := range s.columns {
		column.subscribers = slices.DeleteFunc(column.subscribers, isThis)
		column.stopComparingIfUnused()
	}
}

// collect brings changed up to date with all writes so far.
func (s *subscription) collect() {
	for i, column := range s.columns {
		column.passMarksOn()
		if s.reader.comparesSlices {
			column.passDifferencesOn()
		} else if loans := atomic.LoadUint64(&column.loans); loans != s.loansSeen[i] {
			s.loansSeen[i] = loans
			s.noteCause(column)
			s.changed.AddRange(0, len(s.table.entities))
		}
	}
}

// noteCause is called before rows are added to changed, with their column or else nil.
func (s *subscription) noteCause(c *column) {
	if !s.changed.Used() {
		s.cause = c
	} else if s.cause != c {
		s.cause = nil
	}
}

// arrive records new rows.
func (s *subscription) arrive(from, to int) {
	if s.reader.filter != nil {
		s.added.AddRange(from, to)
	} else {
		s.cause = nil
		s.changed.AddRange(from, to)
	}
}

// depart records that a Restore takes a row's entity away. If it turns up in another row, it will count as changed.
func (s *subscription) depart(row int) {
	s.changed.Remove(uint32(row))
	s.recent.Remove(uint32(row))
	if r := s.reader; r.filter != nil && !s.added.Remove(uint32(row)) {
		r.removed = append(r.removed, s.table.entities[row])
	}
}

// beforeRowsChange settles the slices that were handed out, which stand for the rows that the table had then.
func (t *table) beforeRowsChange() {
	if t.lent.Load() {
		t.settleLoans()
	}
}

func (t *table) settleLoans() {
	t.lent.Store(false)
	for _, s := range t.subscriptions {
		s.collect()
	}
	for _, column := range t.columns {
		if column.comparison != nil {
			column.comparison.end()
		}
	}
}

// recordArrivals is called for new rows, once the table has room for them.
func (t *table) recordArrivals(from, to int) {
	for _, s := range t.subscriptions {
		s.arrive(from, to)
	}
}

// recordDeparture is called before a row goes. If its entity lives on, that has arrived in another table already.
func (t *table) recordDeparture(row uint32, to *table, newRow uint32) {
	for _, s := range t.subscriptions {
		r := s.reader
		if r.filter == nil || s.added.Has(row) {
			continue
		}
		next := r.subscriptionTo(to)
		if next == nil {
			r.removed = append(r.removed, t.entities[row])
			continue
		}
		next.added.Remove(newRow)
		if s.hasChanged(row) || t.mask.intersect(&r.watched) != to.mask.intersect(&r.watched) {
			next.changed.Add(newRow)
		}
		if s.recent.Has(row) {
			next.recent.Add(newRow)
		}
	}
}

func (s *subscription) hasChanged(row uint32) bool {
	return s.changed.Has(row) || slices.ContainsFunc(s.columns, func(c *column) bool { return c.Marks.Has(row) })
}

// recordRemoval drops a row's bits, and moves those of the last row to its place.
func (t *table) recordRemoval(row, last uint32) {
	for _, set := range t.sets {
		if set.Used() {
			set.Remove(row)
			if set.Remove(last) {
				set.Add(row)
			}
		}
	}
}

// recordEmptying is called before all rows go. If their entities live on, they have arrived in another table, from a row on.
func (t *table) recordEmptying(to *table, firstRow uint32) {
	t.beforeRowsChange()
	if slices.ContainsFunc(t.subscriptions, func(s *subscription) bool { return s.reader.filter != nil }) {
		for row := range uint32(len(t.entities)) {
			t.recordDeparture(row, to, firstRow+row)
		}
	}
	for _, set := range t.sets {
		set.Clear()
	}
}
