package facade

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/rows"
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
	t := scene.topicOf(reflect.TypeFor[T]())
	t.call = callHandler[T]
	return t.subscribe(script, handle).cancel
}

func callHandler[T any](handler any, event unsafe.Pointer) { handler.(func(T))(*(*T)(event)) }

type subscription struct {
	script         *script // It is nil once the subscription is cancelled.
	next, previous *subscription
	topic          *topic
	handler        any // It is a func of the topic's type.
	from           int // It is the number of the first event that it is owed.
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
	t := s.topic
	*s = subscription{}
	t.cancelled++
	// Events that wait for nobody would count in the world's hash.
	if t.cancelled == len(t.subscribers) {
		t.receiver.Close()
		t.receiver = nil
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
	topics []*topic
}

func (h *eventHub) deliver() {
	var life lifecycle
	for _, t := range h.topics {
		t.deliver(&life)
	}
	life.raise()
}

// topic reads one type of event for all the scripts of a scene.
type topic struct {
	name string
	// These are unset in a topic that ReadState has brought with no subscriber, which only keeps its place in the order.
	of    reflect.Type
	hook  string
	event unsafe.Pointer // It has the event in hand, as a handler's Send may move the others.
	call  func(handler any, event unsafe.Pointer)

	receiver    rows.Receiver // It is nil while there is no subscriber.
	delivered   int
	subscribers []*subscription
	cancelled   int // This many of those wait to be cleared out between deliveries.
}

func (s *Scene) topicOf(of reflect.Type) *topic {
	i := slices.IndexFunc(s.events.topics, func(t *topic) bool { return t.of == of || t.of == nil && t.name == plan.Name(of) })
	if i < 0 {
		i = len(s.events.topics)
		s.events.topics = append(s.events.topics, &topic{})
	}
	t := s.events.topics[i]
	if t.of == nil {
		t.setType(of)
	}
	return t
}

func (t *topic) setType(of reflect.Type) {
	t.of = of
	t.name = plan.Name(of)
	t.hook = fmt.Sprintf("the %v handler", of)
	t.event = reflect.New(of).UnsafePointer()
}

func (t *topic) subscribe(to *script, handler any) *subscription {
	if t.receiver == nil {
		t.receiver = rows.Open(to.object.scene.world).Subscribe(t.of)
	}
	s := &subscription{}
	t.join(s, to, handler, t.receiver.Len())
	return s
}

// join makes a subscription that misses the next few events.
func (t *topic) join(s *subscription, to *script, handler any, missed int) {
	*s = subscription{script: to, next: to.subscriptions, topic: t, handler: handler, from: t.delivered + missed}
	if s.next != nil {
		s.next.previous = s
	}
	to.subscriptions = s
	t.subscribers = append(t.subscribers, s)
}

func (t *topic) deliver(life *lifecycle) {
	if t.cancelled*cancelledShare > len(t.subscribers) {
		t.subscribers = slices.DeleteFunc(t.subscribers, func(s *subscription) bool { return s.script == nil })
		t.cancelled = 0
	}
	receiver := t.receiver
	if receiver == nil || receiver.Len() == 0 {
		return
	}
	// Events that the handlers send wait for the next delivery.
	for n := receiver.Len(); n > 0 && receiver.Len() > 0; n-- {
		receiver.Next(t.event)
		t.delivered++
		for _, s := range t.subscribers {
			if script := s.script; script != nil && s.from < t.delivered && script.running && !script.object.destroyed {
				callHook(life, script, t.hook, func(Component) { t.call(s.handler, t.event) })
			}
		}
	}
	reflect.NewAt(t.of, t.event).Elem().SetZero()
}
