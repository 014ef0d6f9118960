package facade

import (
	"fmt"
	"reflect"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/wire"
	"github.com/facet/facet/systems"
)

// This file reads and checks what a scene keeps for its scripts: timers, subscriptions and contacts.

func (r *sceneReader) readLists(bare *ecs.World) error {
	list, err := wire.ReadSlice[sentScene](r.decoder, r.runs[sceneRun].Values)
	if err != nil {
		return fmt.Errorf("in the scene: %w", err)
	}
	if len(list) != 1 {
		return damaged("it has %d scenes", len(list))
	}
	if err := r.takeScene(&list[0]); err != nil {
		return err
	}
	if err := r.readTimers(ecs.Resource[systems.Clock](bare)); err != nil {
		return err
	}
	if err := r.readTopics(list[0].Topics); err != nil {
		return err
	}
	return r.readExits()
}

func (r *sceneReader) takeScene(sent *sentScene) error {
	saved := &r.saved.scripts
	if sent.LastSerial < saved.lastSerial || max(sent.LastSerial, sent.TaskSerial) > maxSerial || sent.RowMoves < 0 {
		return damaged("the scene's counts are out of range")
	}
	r.saved.marked = sent.Destroyed
	saved.lastSerial = sent.LastSerial
	saved.taskSerial = sent.TaskSerial
	saved.waiting = sent.Waiting
	saved.awakened = sent.Awakened
	saved.rowOrder = rowOrder{sent.RowMoves, sent.RowsDeleted}
	for _, pair := range sent.Blocked {
		saved.blocked = append(saved.blocked, pairKey{pair[0], pair[1]})
	}
	for _, event := range sent.HeldEvents {
		s, err := r.scriptAt(event.Script)
		if err != nil {
			return err
		}
		saved.heldEvents = append(saved.heldEvents, heldEvent{s.script, event.Name})
	}
	for _, then := range sent.RenumberedJoints {
		if then.Joint == nil {
			return damaged("a joint is missing")
		}
		saved.renumberedJoints = append(saved.renumberedJoints, savedJointIndex{then.Joint, then.StepIndex})
	}
	return nil
}

func (r *sceneReader) readTimers(clock *systems.Clock) error {
	timers, err := readRun[sentTimer](r, timerRun)
	if err != nil {
		return err
	}
	saved := &r.saved.scripts
	for i, sent := range timers {
		s, err := r.scriptAt(sent.Script)
		if err != nil {
			return err
		}
		if err := sent.check(clock.Elapsed()); err != nil {
			return fmt.Errorf("in %s: %w", s.describe(), err)
		}
		if sent.Serial > saved.taskSerial {
			return damaged("a timer of %s is out of range", s.describe())
		}
		t := &r.timers[i]
		*t = Timer{schedule: &r.scene.tasks, interval: sent.Interval, serial: sent.Serial}
		t.task.timer = t
		saved.timers = append(saved.timers, savedTimer{t, s.script, sent.Func, sent.Due, sent.Pending})
	}
	return nil
}

// maxTopics bounds the time of each delivery, and of each Subscribe.
const maxTopics = 1 << 12

func (r *sceneReader) readTopics(sent []sentTopic) error {
	if len(sent) > maxTopics {
		return fmt.Errorf("its scripts have subscribed to over %d types of event, which is the limit", maxTopics)
	}
	saved := &r.saved.scripts
	unheard := map[*topic]bool{}
	for _, from := range sent {
		t := &topic{name: from.Name}
		if reflect.ValueOf(from.Receiver).Kind() == reflect.Pointer {
			return damaged("the events %.200s have a %T for a receiver", from.Name, from.Receiver)
		}
		if from.Receiver != nil {
			if err := r.decoder.Spend(int64(from.Receiver.Type().Size())); err != nil {
				return err
			}
			r.setTopicType(t, from.Receiver.Type())
			unheard[t] = true
		}
		saved.topics = append(saved.topics, savedTopic{t, from.Receiver})
	}
	if err := r.readSubscriptions(); err != nil {
		return err
	}
	for _, s := range saved.subscriptions {
		delete(unheard, s.topic)
	}
	if len(unheard) > 0 {
		return damaged("events are kept for no script")
	}
	return nil
}

func (r *sceneReader) setTopicType(t *topic, of reflect.Type) {
	t.setType(of)
	t.call = t.callByReflection
	for _, own := range r.scene.events.topics {
		if own.of == of && own.call != nil {
			t.call = own.call
		}
	}
}

func (r *sceneReader) readSubscriptions() error {
	subscriptions, err := readRun[sentSubscription](r, subscriptionRun)
	if err != nil {
		return err
	}
	saved := &r.saved.scripts
	for i, sent := range subscriptions {
		s, err := r.scriptAt(sent.Script)
		if err != nil {
			return err
		}
		if sent.Topic < 0 || sent.Topic >= len(saved.topics) || saved.topics[sent.Topic].receiver == nil || sent.Missed < 0 {
			return damaged("a subscription of %s is out of range", s.describe())
		}
		t := saved.topics[sent.Topic].topic
		handler, err := r.findFunc(sent.Handler, reflect.FuncOf([]reflect.Type{t.of}, nil, false))
		if err != nil {
			return fmt.Errorf("in the subscription of %s to %v: %w", s.describe(), t.of, err)
		}
		saved.subscriptions = append(saved.subscriptions, savedSubscription{&r.subscriptions[i], t, s.script, handler, sent.Missed})
	}
	return nil
}

func (r *sceneReader) readExits() error {
	exits, err := readRun[sentExit](r, exitRun)
	if err != nil {
		return err
	}
	for _, sent := range exits {
		s, err := r.scriptAt(sent.Script)
		if err != nil {
			return err
		}
		c := &sent.Contact
		if !s.listens() || sent.Other == nil || sent.Other.gone() || sent.Other.identity != c.A && sent.Other.identity != c.B {
			return damaged("a contact of %s is out of range", s.describe())
		}
		r.saved.scripts.exits = append(r.saved.scripts.exits, savedExit{*c, listener{s.script, sent.Other}})
	}
	return nil
}
