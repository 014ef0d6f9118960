package facade

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/internal/values/wire"
)

// sceneWriter writes a scene's part of a state.
type sceneWriter struct {
	scene   *Scene
	rules   *rows.Rules
	encoder *wire.Encoder
	saved   savedScripts
	runs    []rows.Run
	// writing has the scripts of the run in hand whose behaviours are yet to be met.
	writing []*script

	// These are made when they are first needed.
	byAddress     []*savedScript
	scriptTypes   map[[2]string]reflect.Type
	subscriptions map[*subscription]int
	timers        map[*Timer]int
}

func (x sceneState) NewWriter(rules *rows.Rules, forms wire.Forms) rows.Writer {
	x.scene.renewAll() // A state names an asset by its file, which has only the newest version.
	w := &sceneWriter{scene: x.scene, rules: rules, runs: make([]rows.Run, firstFieldRun)}
	rules.Singletons = append(rules.Singletons, x.scene)
	wire.AddInPlace(forms, w.storeBehaviour, nil)
	wire.AddFuncs(forms, w.storeFunc, nil)
	if x.scene.roster != nil {
		w.saved.fill(x.scene)
		w.saved.sort()
	}
	return w
}

func (w *sceneWriter) Write(encoder *wire.Encoder) ([]rows.Run, error) {
	w.encoder = encoder
	if w.scene.buildNext != nil {
		return nil, errors.New("a ChangeScene is waiting, and its func cannot be sent; call Step first")
	}
	for _, stage := range [...]func() error{w.writeObjects, w.writeScripts, w.writeTimers, w.writeSubscriptions, w.writeExits, w.writeScene} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	return w.runs, nil
}

// writeRun writes one of the fixed runs. Its error is a *wire.Error.
func writeRun[T any](w *sceneWriter, run int, entities []uint64, values []T) (err error) {
	w.runs[run] = rows.Run{Name: runNames[run], Entities: entities}
	w.runs[run].Values, err = wire.Slice(w.encoder, values)
	return err
}

// culprit returns the index of the value that an error from package wire is about.
func culprit(err error) int {
	inBlock, _ := errors.AsType[*wire.Error](err)
	return inBlock.Row
}

func (w *sceneWriter) writeObjects() error {
	count := len(w.scene.objects.byAge)
	entities := make([]uint64, 0, count)
	names := make([]string, 0, count)
	objects := make([]sentObject, 0, count)
	for _, o := range w.scene.objects.byAge {
		if !o.gone() {
			entities = append(entities, uint64(o.entity))
			names = append(names, o.name)
			objects = append(objects, sentObject{o.destroyed})
		}
	}
	err := writeRun(w, objectRun, entities, objects)
	w.runs[objectRun].Names = names
	return err
}

// scriptsOfType is what one run of fields is written from.
type scriptsOfType struct {
	plan      *plan.Plan
	check     func(any) error
	records   []*script
	addresses []unsafe.Pointer
	entities  []uint64
}

func (w *sceneWriter) writeScripts() error {
	if w.scene.roster != nil {
		if err := w.scene.roster.check(); err != nil {
			return err
		}
	}
	var groups []*scriptsOfType
	entities := make([]uint64, len(w.saved.scripts))
	sent := make([]sentScript, len(w.saved.scripts))
	for i := range w.saved.scripts {
		s := &w.saved.scripts[i]
		at := slices.IndexFunc(groups, func(g *scriptsOfType) bool { return g.plan == s.plan })
		if at < 0 {
			at = len(groups)
			groups = append(groups, &scriptsOfType{plan: s.plan, check: w.rules.Checker(s.plan.Type)})
		}
		entities[i] = uint64(s.object.entity)
		sent[i] = sentScript{at, s.Serial, s.Order, s.Lane, s.scriptFlags}
		if err := groups[at].add(s.script, w.scene.world); err != nil {
			return err
		}
	}
	for _, group := range groups {
		if err := w.writeFields(group); err != nil {
			return err
		}
	}
	return writeRun(w, scriptRun, entities, sent)
}

func (g *scriptsOfType) add(s *script, world *ecs.World) error {
	g.records = append(g.records, s)
	g.addresses = append(g.addresses, s.address())
	g.entities = append(g.entities, uint64(s.object.entity))
	if g.check != nil {
		if err := g.check(s.value); err != nil {
			return fmt.Errorf("ReadState would refuse it: in %s: %w", s.describe(), err)
		}
	}
	return checkParallelPose(world, s)
}

func (w *sceneWriter) writeFields(group *scriptsOfType) error {
	name, known := w.rules.Types.NameOf(group.plan.Type)
	if !known {
		return fmt.Errorf("two types have the name %s; give %s another with WithScript", name, group.records[0].describe())
	}
	w.writing = group.records
	values, err := w.encoder.Scattered(group.plan, group.addresses)
	if err != nil {
		return fmt.Errorf("in %s: %w", group.records[culprit(err)].describe(), err)
	}
	w.runs = append(w.runs, rows.Run{Name: name, Entities: group.entities, Values: values})
	return nil
}

// storeBehaviour meets that of each attached script once, in the order of its run. Any other is inside something else.
func (w *sceneWriter) storeBehaviour(b *behaviour) (sentBehaviour, error) {
	switch {
	case b.script == nil || b.isCopy():
		return sentBehaviour{}, nil
	case !b.isAttached():
		return sentBehaviour{b.script.object, b.script.disabled}, nil
	case len(w.writing) == 0 || w.writing[0] != b.script:
		return sentBehaviour{}, fmt.Errorf("it has %s by value, and the two would be parted; keep a pointer to it", b.script.describe())
	}
	w.writing = w.writing[1:]
	return sentBehaviour{}, nil
}

func (w *sceneWriter) indexOf(s *script) int { return w.scene.roster.indexOf(s) }

func (w *sceneWriter) writeTimers() error {
	var entities []uint64
	var timers []sentTimer
	for _, t := range w.saved.timers {
		sent := sentTimer{w.indexOf(t.script), t.call, t.due, t.timer.interval, t.timer.serial, t.pending}
		if err := sent.check(w.scene.clock.Elapsed()); err != nil {
			return fmt.Errorf("ReadState would refuse it: in %s: %w", t.script.describe(), err)
		}
		entities = append(entities, uint64(t.script.object.entity))
		timers = append(timers, sent)
	}
	if err := writeRun(w, timerRun, entities, timers); err != nil {
		return fmt.Errorf("in a timer of %s: %w", w.saved.timers[culprit(err)].script.describe(), errors.Unwrap(err))
	}
	return nil
}

func (w *sceneWriter) writeSubscriptions() error {
	var entities []uint64
	var subscriptions []sentSubscription
	for _, s := range w.saved.subscriptions {
		handler, err := w.storeFunc(wordOf(s.handler))
		if err != nil {
			return fmt.Errorf("in the subscription of %s to %v: %w", s.script.describe(), s.topic.of, err)
		}
		topic := slices.Index(w.scene.events.topics, s.topic)
		entities = append(entities, uint64(s.script.object.entity))
		subscriptions = append(subscriptions, sentSubscription{w.indexOf(s.script), topic, handler, s.missed})
	}
	if err := writeRun(w, subscriptionRun, entities, subscriptions); err != nil {
		return fmt.Errorf("in a subscription of %s: %w", w.saved.subscriptions[culprit(err)].script.describe(), err)
	}
	return nil
}

func (w *sceneWriter) writeExits() error {
	var entities []uint64
	var exits []sentExit
	for _, x := range w.saved.exits {
		entities = append(entities, uint64(x.script.object.entity))
		exits = append(exits, sentExit{w.indexOf(x.script), x.other, x.contact})
	}
	return writeRun(w, exitRun, entities, exits)
}

func (w *sceneWriter) writeScene() error {
	saved := &w.saved
	sent := sentScene{
		Destroyed:   w.scene.destroyQueue.marked,
		LastSerial:  saved.lastSerial,
		TaskSerial:  saved.taskSerial,
		Waiting:     saved.waiting,
		Awakened:    saved.awakened,
		RowMoves:    saved.rowOrder.moves,
		RowsDeleted: saved.rowOrder.deletedInFrame,
	}
	for _, t := range saved.topics {
		sent.Topics = append(sent.Topics, sentTopic{t.topic.name, t.receiver})
	}
	for _, event := range saved.heldEvents {
		sent.HeldEvents = append(sent.HeldEvents, sentHeldEvent{w.indexOf(event.script), event.name})
	}
	for _, key := range saved.blocked {
		sent.Blocked = append(sent.Blocked, [2]ecs.Entity{key.a, key.b})
	}
	for _, then := range saved.renumberedJoints {
		sent.RenumberedJoints = append(sent.RenumberedJoints, sentJointIndex{then.joint, then.stepIndex})
	}
	return writeRun(w, sceneRun, nil, []sentScene{sent})
}
