package ecs

import (
	"reflect"
	"slices"

	"github.com/facet/facet/internal/values/wire"
)

// arrivingEvents is the unread events of one type, and their receivers.
type arrivingEvents struct {
	*sentEvents
	channel *channel // It is the real world's, and nil while the type is unknown.
	// cursors has the real world's own for each of Receivers, or a new one if the state points to it, or nil.
	cursors []*cursor
	values  buffer
}

func (r *stateReader) listEvents() error {
	r.events = map[string]*arrivingEvents{}
	for i := range r.state.Events {
		sent := &r.state.Events[i]
		if r.events[sent.Type] != nil {
			return damaged("it has the events %.200s twice", sent.Type)
		}
		r.events[sent.Type] = &arrivingEvents{sentEvents: sent}
	}
	return nil
}

// bind pairs the receivers with the world's own. Those of the program, and those of systems, each go by the order in which they were made.
func (r *stateReader) bind(events *arrivingEvents, t reflect.Type) error {
	if events.channel != nil {
		if events.channel.typ != t {
			return damaged("a receiver of %v has the events %v", t, events.channel.typ)
		}
		return nil
	}
	c := r.world.channelFor(t)
	for _, other := range r.events {
		if other.channel == c {
			return damaged("it has the events %v twice", t)
		}
	}
	events.channel = c
	events.cursors = make([]*cursor, len(events.Receivers))
	own := c.cursorsByAge()
	for i, sent := range events.Receivers {
		if sent.Backlog < 0 || sent.Backlog > r.decoder.Len(events.Values) || sent.Owner >= ownerCount {
			return damaged("a receiver of %v is out of range", t)
		}
		if at := slices.IndexFunc(own, func(c *cursor) bool { return c.owner == sent.Owner && c.owner != byScene }); at >= 0 {
			events.cursors[i] = own[at]
			own = slices.Delete(own, at, at+1)
		}
	}
	return nil
}

func (r *stateReader) findCursor(place wire.Place, t reflect.Type) (*cursor, error) {
	if place.Name == "" {
		return &cursor{closed: true, closedForGood: true}, nil
	}
	events := r.events[place.Name]
	if events == nil || place.Index < 0 || place.Index >= len(events.Receivers) {
		return nil, damaged("a receiver of %v is missing", t)
	}
	if err := r.bind(events, t); err != nil {
		return nil, err
	}
	if events.cursors[place.Index] == nil {
		events.cursors[place.Index] = &cursor{owner: events.Receivers[place.Index].Owner}
	}
	return events.cursors[place.Index], nil
}

func (r *stateReader) restoreSceneReceiver(sent sentSceneReceiver) (sceneReceiver, error) {
	t, err := r.typeNamed("event", sent.Events)
	if err != nil {
		return sceneReceiver{}, err
	}
	cursor, err := r.findCursor(wire.Place{Name: sent.Events, Index: sent.Index}, t)
	return sceneReceiver{r.world.channelFor(t), cursor}, err
}

func (r *stateReader) readEvents() error {
	for _, sent := range r.state.Events {
		events := r.events[sent.Type]
		n := r.decoder.Len(sent.Values)
		t, err := r.typeNamed("event", sent.Type)
		if events.channel != nil {
			t = events.channel.typ
		} else if err != nil && n == 0 {
			continue // Nothing here reads them, and there are none.
		} else if err != nil {
			return err
		}
		if err := r.bind(events, t); err != nil {
			return err
		}
		if n > 0 && !events.channel.local {
			if err := r.readUnread(events, n); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *stateReader) readUnread(events *arrivingEvents, n int) (err error) {
	if n > maxUnreadEvents/2 {
		return damaged("it has %d unread events of one type", n)
	}
	// The bare world has them too, for its checks.
	c := r.bare.channelFor(events.channel.typ)
	c.open(&cursor{})
	c.buffer.data, err = r.decoder.Make(c.plan, n)
	if err != nil {
		return err
	}
	c.buffer.capacity = n
	c.end = uint64(n)
	events.values = c.buffer
	run := stateRun{&c.subject, c.plan, c.buffer.data, n, nil}
	return run.aboutBlock(Entity.String, r.decoder.Values(events.Values, c.plan, run.values, n))
}

func (r *stateReader) saveEvents(saved *savedState) {
	for _, events := range r.events {
		if events.channel == nil {
			continue
		}
		count := events.values.capacity
		channel := savedChannel{channel: events.channel, events: events.values, count: count, end: uint64(count)}
		for i, cursor := range events.cursors {
			if cursor == nil {
				continue
			}
			if cursor.serial == 0 {
				events.channel.open(cursor)
			}
			channel.cursors = append(channel.cursors, savedCursor{cursor, uint64(max(count-events.Receivers[i].Backlog, 0))})
		}
		saved.channels = append(saved.channels, channel)
	}
}
