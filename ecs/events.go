package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"unsafe"
)

// maxUnreadEvents is how many events of one type can wait for their slowest Receiver.
const maxUnreadEvents = 1 << 24

// channel holds the events of one type that some receiver has yet to read. Events are numbered from 0,
// and kept by what has been read rather than by frame, so a reader may run at any rate.
type channel struct {
	subject
	layout

	buffer     buffer
	first, end uint64 // These number the buffer's first event, and the next to be sent.
	cursors    []*cursor
	opened     uint64 // It counts the cursors that it has had.
	local      bool
}

type cursor struct {
	next   uint64
	closed bool
	serial uint64 // It is higher for one that was made later.
	owner  cursorOwner
	// Restore undoes only what systems and the scene did.
	closedForGood bool
}

// cursorOwner is who made a cursor.
type cursorOwner uint8

const (
	byProgram cursorOwner = iota
	bySystem
	byScene
	ownerCount
)

// open adds a cursor that has nothing to read.
func (c *channel) open(added *cursor) *cursor {
	c.opened++
	added.serial = c.opened
	added.next = c.end
	c.cursors = append(c.cursors, added)
	return added
}

// Sender sends events of type T. In Access it conflicts with every other Sender and Receiver of T,
// so events have one order at any worker count.
type Sender[T any] struct{ channel *channel }

// NewSender returns the sender for events of type T, which may be any type.
func NewSender[T any](w *World) Sender[T] { return Sender[T]{channelOf[T](w)} }

// Send gives the event to every Receiver that there is now. In a parallel loop, use SendLater.
func (s Sender[T]) Send(event T) {
	c := s.channel
	c.world.touchShared(&c.subject, true)
	if len(c.cursors) == 0 {
		return
	}
	if int(c.end-c.first) == c.buffer.capacity {
		c.makeRoom()
	}
	*(*T)(c.at(c.end)) = event
	c.end++
}

func (s Sender[T]) term() term {
	if s.channel == nil {
		panic("ecs: a zero Sender was used as a term; make it with ecs.NewSender")
	}
	return term{subject: &s.channel.subject, read: true, write: true}
}

// Receiver reads events of type T. It sees each one that is sent after it was made, once and in order,
// however seldom it reads. Give each system its own. In Access, receivers do not conflict with each other.
type Receiver[T any] struct {
	channel *channel
	cursor  *cursor
}

// NewReceiver returns a new reader of events of type T. Events are kept for it until it reads them or is closed.
func NewReceiver[T any](w *World) Receiver[T] {
	w.mustBeAlone("NewReceiver", setUpFirst)
	c := channelOf[T](w)
	owner := byProgram
	if w.scheduled {
		owner = bySystem
	}
	return Receiver[T]{c, c.open(&cursor{owner: owner})}
}

// Read visits the unread events. Those sent during the loop, or left by a break, wait for the next one.
func (r Receiver[T]) Read() iter.Seq[T] {
	return func(yield func(T) bool) { r.read(yield) }
}

func (r Receiver[T]) read(yield func(T) bool) {
	c := r.channel
	c.world.touch(&c.subject, false)
	for end := c.end; r.cursor.next < min(end, c.end) && !r.cursor.closed; {
		r.cursor.next++
		if !yield(*(*T)(c.at(r.cursor.next - 1))) {
			return
		}
	}
}

// Len returns the number of unread events.
func (r Receiver[T]) Len() int {
	r.channel.world.touch(&r.channel.subject, false)
	return r.channel.backlog(r.cursor)
}

func (c *channel) backlog(of *cursor) int {
	if of.closed {
		return 0
	}
	return int(c.end - of.next)
}

// Close drops the unread events and takes no more.
func (r Receiver[T]) Close() {
	r.channel.world.mustBeAlone("Receiver.Close", useCommands)
	r.cursor.closed = true
	r.cursor.closedForGood = r.cursor.closedForGood || !r.channel.world.scheduled
	r.channel.dropClosed()
}

func (c *channel) dropClosed() {
	c.cursors = slices.DeleteFunc(c.cursors, func(c *cursor) bool { return c.closed })
}

func (r Receiver[T]) term() term {
	if r.channel == nil {
		panic("ecs: a zero Receiver was used as a term; make it with ecs.NewReceiver")
	}
	return term{subject: &r.channel.subject, read: true}
}

// sceneReceiver is the rows.Receiver by which a scene reads events for its scripts.
type sceneReceiver struct {
	channel *channel
	cursor  *cursor
}

func (r sceneReceiver) Type() reflect.Type { return r.channel.typ }

func (r sceneReceiver) Len() int { return r.channel.backlog(r.cursor) }

func (r sceneReceiver) Next(into unsafe.Pointer) {
	r.channel.copy(into, r.channel.at(r.cursor.next))
	r.cursor.next++
}

func (r sceneReceiver) Close() {
	r.cursor.closed = true
	r.channel.dropClosed()
}

func channelOf[T any](w *World) *channel { return w.channelFor(reflect.TypeFor[T]()) }

func (w *World) channelFor(t reflect.Type) *channel {
	for _, c := range w.channels {
		if typeKey(c.typ) == typeKey(t) {
			return c
		}
	}
	w.mustBeAlone("the first NewSender for a type", setUpFirst)
	c := &channel{subject: subject{w, "event", t}, layout: layoutOf(t), local: w.isLocal(t)}
	w.channels = append(w.channels, c)
	slices.SortStableFunc(w.channels, func(a, b *channel) int { return compareTypes(a.typ, b.typ) })
	return c
}

func (c *channel) at(number uint64) unsafe.Pointer {
	return unsafe.Add(c.buffer.data, uintptr(number-c.first)*c.size)
}

// unread returns the events that some receiver has yet to read.
func (c *channel) unread() (events unsafe.Pointer, n int) {
	oldest := c.end
	for _, cursor := range c.cursors {
		oldest = min(oldest, cursor.next)
	}
	if oldest == c.end {
		return nil, 0
	}
	return c.at(oldest), int(c.end - oldest)
}

// makeRoom drops what all have read, and grows the buffer if that does not free half of it.
func (c *channel) makeRoom() {
	events, n := c.unread()
	if n >= maxUnreadEvents {
		panic(fmt.Sprintf("ecs: Send: %d events of type %v are unread, which is the limit; read or Close each Receiver", n, c.typ))
	}
	c.buffer.reserve(c.typ, min(max(2*n, 16), maxUnreadEvents))
	for i := range uintptr(n) {
		c.copy(unsafe.Add(c.buffer.data, i*c.size), unsafe.Add(events, i*c.size))
	}
	c.clearPointers(unsafe.Add(c.buffer.data, uintptr(n)*c.size), c.buffer.capacity-n)
	c.first = c.end - uint64(n)
}

// releaseRead empties the buffer if all of it has been read, so that old events keep nothing alive.
func (c *channel) releaseRead() {
	if len(c.pointers) == 0 || c.first == c.end {
		return
	}
	if _, n := c.unread(); n == 0 {
		c.clearPointers(c.buffer.data, int(c.end-c.first))
		c.first = c.end
	}
}
