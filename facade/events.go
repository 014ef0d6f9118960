package facade

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
)

// Send sends an event to the scripts that have subscribed to T, and to each system's ecs.Receiver of T.
func Send[T any](scene *Scene, event T) {
	scene.mustBeSerial("Send")
	ecs.NewSender[T](scene.world).Send(event)
}

// Subscribe has handle called, once and in order, for each event of type T that a script or a system sends
// from now on. Call it in Init. The subscription ends when the script is removed or destroyed, or with cancel.
//
// Events are handed out before each of the three update phases and at the end of the frame, one type at a time.
// A script that is disabled or inactive at that moment misses them.
func Subscribe[T any](subscriber Component, handle func(T)) (cancel func()) {
	c, ok := subscriber.(scripted)
	if !ok || isNil(c) || handle == nil {
		panic(fmt.Sprintf("facade: Subscribe: pass the script itself, not a %T, and a function that is not nil", subscriber))
	}
	scene := mustHaveOwner(c.GetGameObject(), "Subscribe").scene
	scene.mustBeSerial("Subscribe")
	script := c.base().script
	t := topicOf[T](scene)
	t.live++
	if t.live == 1 {
		t.receiver = ecs.NewReceiver[T](scene.world)
		t.stopReceiving = t.receiver.Close
	}
	s := &subscription{script: script, next: script.subscriptions, subscriberCount: &t.subscriberCount, from: t.delivered + t.receiver.Len()}
	if s.next != nil {
		s.next.previous = s
	}
	script.subscriptions = s
	s.handler = handle
	t.subscribers = append(t.subscribers, s)
	return s.cancel
}

type subscription struct {
	script          *script // It is nil once the subscription is cancelled.
	next, previous  *subscription
	subscriberCount *subscriberCount
	handler         any // It is the topic's func(T).
	from            int // It is the number of the first event that it is owed.
}

// subscriberCount counts a topic's subscriptions. Cancelled ones are cleared out between deliveries.
type subscriberCount struct {
	live, cancelled int
	// stopReceiving is called when the last one is cancelled, as events that wait for nobody would count in the world's hash.
	stopReceiving func()
}

func (s *subscription) cancel() {
	if s.script == nil {
		return
	}
	s.script.object.scene.mustBeSerial("cancelling a subscription")
	if s.previous == nil {
		s.script.subscriptions = s.next
	} else {
		s.previous.next = s.next
	}
	if s.next != nil {
		s.next.previous = s.previous
	}
	s.script = nil
	s.next = nil
	s.previous = nil
	s.handler = nil
	s.subscriberCount.cancelled++
	s.subscriberCount.live--
	if s.subscriberCount.live == 0 {
		s.subscriberCount.stopReceiving()
	}
}

func (s *script) unsubscribe() {
	for s.subscriptions != nil {
		s.subscriptions.cancel()
	}
}

// A topic's cancelled subscriptions are cleared out once they are more than one in cancelledShare.
const cancelledShare = 16

// eventHub holds a scene's topics, in the order of their first subscription.
type eventHub struct {
	topics []anyTopic
}

type anyTopic interface{ deliver() lifecycle }

func (h *eventHub) deliver() {
	var life lifecycle
	for _, t := range h.topics {
		life.failure = cmp.Or(life.failure, t.deliver().failure)
	}
	life.raise()
}

// topic reads one type of event for all the scripts of a scene.
type topic[T any] struct {
	subscriberCount
	receiver    ecs.Receiver[T]
	hook        string
	delivered   int
	subscribers []*subscription
}

func topicOf[T any](s *Scene) *topic[T] {
	for _, other := range s.events.topics {
		if t, ok := other.(*topic[T]); ok {
			return t
		}
	}
	t := &topic[T]{hook: fmt.Sprintf("the %v handler", reflect.TypeFor[T]())}
	s.events.topics = append(s.events.topics, t)
	return t
}

func (t *topic[T]) deliver() (life lifecycle) {
	if t.cancelled*cancelledShare > len(t.subscribers) {
		t.subscribers = slices.DeleteFunc(t.subscribers, func(s *subscription) bool { return s.script == nil })
		t.cancelled = 0
	}
	for event := range t.receiver.Read() {
		t.delivered++
		for _, s := range t.subscribers {
			if script := s.script; script != nil && s.from < t.delivered && script.running && !script.object.destroyed {
				callHook(&life, script, t.hook, func(Component) { s.handler.(func(T))(event) })
			}
		}
	}
	return life
}
