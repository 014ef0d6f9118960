package facade

import (
	"errors"
	"fmt"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// This file has a scene's part of a state. The names of the fields of its types are the format.
// A script is referred to by its index in the order added.

// A scene writes these runs, and then one for each type of script, which has the scripts' own fields.
const (
	objectRun = iota
	scriptRun
	timerRun
	subscriptionRun
	exitRun
	sceneRun
	firstFieldRun
)

var runNames = [firstFieldRun]string{"GameObject", "script's hooks", "timer", "subscription", "contact", "scene"}

// sentObject is in the order of age.
type sentObject struct{ Destroyed bool }

type sentScript struct {
	Type   int // It counts the runs from firstFieldRun.
	Serial uint64
	Order  int
	Lane   uint8
	Flags  scriptFlags
}

type sentTimer struct {
	Script        int
	Func          func()
	Due, Interval time.Duration
	Serial        uint64
	Pending       bool
}

type sentSubscription struct {
	Script  int
	Topic   int
	Handler sentFunc
	Missed  int
}

type sentExit struct {
	Script  int
	Other   *GameObject
	Contact physics.Contact
}

type sentScene struct {
	Destroyed              []ecs.Entity
	LastSerial, TaskSerial uint64
	Topics                 []sentTopic
	HeldEvents             []sentHeldEvent
	Waiting                []physics.Contact
	Awakened               []ecs.Entity
	Blocked                [][2]ecs.Entity
	RenumberedJoints       []sentJointIndex
	RowMoves               int
	RowsDeleted            bool
}

type sentTopic struct {
	Name     string
	Receiver rows.Receiver
}

type sentHeldEvent struct {
	Script int
	Name   string
}

type sentJointIndex struct {
	Joint     *Joint
	StepIndex int
}

// sentFunc is a method value, or the cancel of a subscription. It is zero for nil.
type sentFunc struct {
	Receiver any
	Method   string
	// Subscription is an index plus one, or over.
	Subscription int
}

// sentBehaviour is that of a script which is attached to nothing.
type sentBehaviour struct {
	LastObject *GameObject
	Disabled   bool
}

// The kinds of place. The Path of an object's is empty, or names one of its components.
const (
	objectPlace    = "object"
	destroyedPlace = "destroyed object"
	scriptPlace    = "script"
	timerPlace     = "timer"
	coroutinePlace = "coroutine"
)

// maxOverdue bounds the calls that a repeating timer can be owed. Only frames that a panic has cut short leave any.
const maxOverdue = time.Second

func (t *sentTimer) check(now time.Duration) error {
	switch {
	case t.Func == nil || t.Due < 0 || t.Interval != 0 && t.Interval < minInterval:
		return errors.New("a timer is out of range")
	case t.Interval != 0 && t.Due < now-maxOverdue:
		return fmt.Errorf("a repeating timer is over %v late", maxOverdue)
	}
	return nil
}

// checkParallelPose refuses a parallel script whose object has no pose, as its update could not add one.
func checkParallelPose(w *ecs.World, s *script) error {
	e := s.object.identity
	if s.Lane != 0 && !(ecs.Has[transform.Position](w, e) && ecs.Has[transform.Rotation](w, e) && ecs.Has[transform.Scale](w, e)) {
		return fmt.Errorf("%s is a parallel script, and its object lacks a part of its pose", s.describe())
	}
	return nil
}
