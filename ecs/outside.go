package ecs

import "reflect"

// OutsideSnapshots marks a type that is not part of the game's state, such as an asset or a scratch buffer.
// Snapshots keep a pointer to it as it is, and leave a resource of it alone. Hash does not look inside it.
// A type that embeds a marked one does not count as marked.
type OutsideSnapshots interface{ OutsideSnapshots() }

// The handles that a game may keep in its own state.

// OutsideSnapshots lets a component or resource point to the world.
func (*World) OutsideSnapshots() {}

// OutsideSnapshots lets a component or resource point to a query.
func (*Query) OutsideSnapshots() {}

// OutsideSnapshots lets a component or resource point to a watch.
func (*Watch) OutsideSnapshots() {}

// OutsideSnapshots lets a component or resource point to an observer.
func (*Observer) OutsideSnapshots() {}

// OutsideSnapshots lets a component or resource point to a template.
func (*Template) OutsideSnapshots() {}

func (*component) OutsideSnapshots() {}
func (*resource) OutsideSnapshots()  {}
func (*channel) OutsideSnapshots()   {}
func (*cursor) OutsideSnapshots()    {}

// handle is one of the generic types that lead to a world's record of a type. ReadState takes the type from it, and not from the state.
type handle interface{ subjectType() reflect.Type }

func (Column[T]) subjectType() reflect.Type         { return reflect.TypeFor[T]() }
func (ResourceHandle[T]) subjectType() reflect.Type { return reflect.TypeFor[T]() }
func (Sender[T]) subjectType() reflect.Type         { return reflect.TypeFor[T]() }
func (Receiver[T]) subjectType() reflect.Type       { return reflect.TypeFor[T]() }
