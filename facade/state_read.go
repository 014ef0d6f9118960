package facade

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"unsafe"
	"weak"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade/internal/scripts"
	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/internal/values/wire"
)

// sceneReader reads a scene's part of a state into a savedScene, as if that had been a snapshot of this scene.
// An object that the scene has too, by its entity and name, is used again. So are its scripts, by their types.
type sceneReader struct {
	scene   *Scene
	rules   *rows.Rules
	decoder *wire.Decoder
	runs    []rows.Run

	saved     savedScene
	objects   []*GameObject // They go by entity index.
	destroyed map[ecs.Entity]*GameObject
	fields    []arrivingFields
	// These are made before they are read, as fields may point to them.
	timers        []Timer
	subscriptions []subscription
}

// arrivingFields has the fields of the scripts of one type. They are kept apart until nothing can fail.
type arrivingFields struct {
	plan    *plan.Plan
	hooks   scripts.Hooks
	records []*script
	values  unsafe.Pointer
}

func damaged(format string, arguments ...any) error {
	return fmt.Errorf("%w: %s", wire.ErrDamaged, fmt.Sprintf(format, arguments...))
}

func (x sceneState) NewReader(rules *rows.Rules, forms wire.Forms) rows.Reader {
	r := &sceneReader{scene: x.scene, rules: rules, saved: savedScene{scene: x.scene}, destroyed: map[ecs.Entity]*GameObject{}}
	rules.Singletons = append(rules.Singletons, x.scene)
	wire.AddInPlace(forms, nil, r.restoreBehaviour)
	wire.AddFuncs(forms, nil, r.restoreFunc)
	maps.DeleteFunc(x.scene.boundMethods, func(key weak.Pointer[byte], _ boundMethod) bool { return key.Value() == nil })
	return r
}

func (r *sceneReader) restoreBehaviour(b *behaviour, sent sentBehaviour) error {
	if sent.LastObject != nil {
		*b = behaviour{scene: r.scene, script: &script{base: b, object: sent.LastObject, stage: ended, released: true, disabled: sent.Disabled}}
	} else if sent.Disabled {
		b.SetEnabled(false)
	}
	return nil
}

// readRun reads one of the fixed runs, whose values each belong to an entity.
func readRun[T any](r *sceneReader, run int) ([]T, error) {
	if r.decoder.Len(r.runs[run].Values) != len(r.runs[run].Entities) {
		return nil, damaged("the list of each %s is cut off", runNames[run])
	}
	values, err := wire.ReadSlice[T](r.decoder, r.runs[run].Values)
	if err != nil {
		return nil, fmt.Errorf("in a %s: %w", runNames[run], err)
	}
	return values, nil
}

func (r *sceneReader) Begin(decoder *wire.Decoder, runs []rows.Run, alive func(uint64) bool) error {
	r.decoder = decoder
	r.runs = runs
	if len(runs) < firstFieldRun {
		return damaged("a part of the scene is missing")
	}
	if err := r.makeObjects(alive); err != nil {
		return err
	}
	if err := r.makeScripts(); err != nil {
		return err
	}
	r.timers = make([]Timer, len(runs[timerRun].Entities))
	r.subscriptions = make([]subscription, len(runs[subscriptionRun].Entities))
	return nil
}

func (r *sceneReader) makeObjects(alive func(uint64) bool) error {
	sent, err := readRun[sentObject](r, objectRun)
	if err != nil {
		return err
	}
	names := r.runs[objectRun].Names
	if len(names) != len(sent) {
		return damaged("the names of objects are missing")
	}
	r.saved.objects = make([]savedObject, len(sent))
	for i, entity := range r.runs[objectRun].Entities {
		e := ecs.Entity(entity)
		if !alive(entity) || r.objectOf(e) != nil {
			return damaged("the object of %v has no entity of its own", e)
		}
		o := r.scene.objects.of(e)
		if o == nil || o.name != names[i] {
			o = r.scene.newObject(e, names[i], false)
		}
		r.objects = grow.ToLen(r.objects, e.Index()+1)
		r.objects[e.Index()] = o
		r.saved.objects[i] = savedObject{object: o, name: names[i], destroyed: sent[i].Destroyed}
	}
	return nil
}

func (r *sceneReader) objectOf(e ecs.Entity) *GameObject {
	if i := uint(e.Index()); i < uint(len(r.objects)) && r.objects[i] != nil && r.objects[i].identity == e {
		return r.objects[i]
	}
	return nil
}

func (r *sceneReader) scriptAt(index int) (*savedScript, error) {
	if index < 0 || index >= len(r.saved.scripts.scripts) {
		return nil, damaged("it refers to the script %d, which is missing", index)
	}
	return &r.saved.scripts.scripts[index], nil
}

func (r *sceneReader) listScriptTypes() error {
	for _, run := range r.runs[firstFieldRun:] {
		t := r.rules.Types.Named(run.Name)
		if t == nil || !reflect.PointerTo(t).Implements(reflect.TypeFor[scripted]()) {
			return fmt.Errorf("it has the script %.200s, which this scene does not know; "+
				"if it is a state of the same program, name that type with WithScript", run.Name)
		}
		kind := scriptInspector.KindOf(reflect.PointerTo(t))
		if kind.Problem != "" {
			return fmt.Errorf("it has the script %v: %s", t, kind.Problem)
		}
		values, err := r.decoder.Make(plan.Of(t), r.decoder.Len(run.Values))
		if err != nil {
			return err
		}
		r.fields = append(r.fields, arrivingFields{plan: plan.Of(t), hooks: kind.Hooks, values: values})
	}
	return nil
}

// maxSerial leaves the counts of scripts and timers room to go on.
const maxSerial = 1 << 62

func (r *sceneReader) makeScripts() error {
	sent, err := readRun[sentScript](r, scriptRun)
	if err != nil {
		return err
	}
	if len(sent) > 0 && r.scene.roster == nil {
		return errors.New("it has scripts; give this scene the option WithScriptState too")
	}
	if err := r.listScriptTypes(); err != nil {
		return err
	}

	saved := &r.saved.scripts
	saved.scripts = make([]savedScript, len(sent))
	taken := scriptsTaken{lanes: map[objectLane]bool{}, searched: map[objectType]int{}}
	for i, entity := range r.runs[scriptRun].Entities {
		s := &sent[i]
		o := r.objectOf(ecs.Entity(entity))
		if o == nil || s.Type < 0 || s.Type >= len(r.fields) || s.Serial <= saved.lastSerial || s.Serial > maxSerial {
			return damaged("a script of %v is out of range", ecs.Entity(entity))
		}
		fields := &r.fields[s.Type]
		if len(fields.records) == r.decoder.Len(r.runs[firstFieldRun+s.Type].Values) || !s.Flags.arePossible() || !taken.takeLane(o, s.Lane, fields.hooks) {
			return damaged("a %v of %v is out of range", fields.plan.Type, ecs.Entity(entity))
		}

		value := taken.takeValue(o, fields.plan.Type)
		record := &script{value: value, base: value.base(), object: o, released: true}
		record.Entry = scripts.Entry{Order: s.Order, Serial: s.Serial, Hooks: fields.hooks, Lane: s.Lane}
		fields.records = append(fields.records, record)
		saved.scripts[i] = savedScript{listedScript{script: record, plan: fields.plan}, s.Flags}
		saved.lastSerial = s.Serial
	}
	return nil
}

func (f scriptFlags) arePossible() bool {
	return f.Stage == initialised || f.Stage == started || f.Stage == uninitialised && !f.Running
}

// scriptsTaken has what the scripts that have been read so far have used up.
type scriptsTaken struct {
	lanes map[objectLane]bool
	// searched counts the scripts of an object that have been taken, or passed over, for a type.
	searched map[objectType]int
}

type objectType struct {
	object *GameObject
	of     reflect.Type
}

type objectLane struct {
	object *GameObject
	lane   uint8
}

// takeLane reports whether a script may have a lane. Two of one object in the same lane would run side by side.
func (t *scriptsTaken) takeLane(o *GameObject, lane uint8, hooks scripts.Hooks) bool {
	if lane == scripts.SerialLane {
		return true
	}
	free := !t.lanes[objectLane{o, lane}]
	t.lanes[objectLane{o, lane}] = true
	return free && hooks.Has(scripts.Parallel)
}

// takeValue returns the object's next script of a type, or else a new one.
func (t *scriptsTaken) takeValue(o *GameObject, of reflect.Type) scripted {
	key := objectType{o, of}
	for _, s := range o.scripts[t.searched[key]:] {
		t.searched[key]++
		if reflect.TypeOf(s.value).Elem() == of {
			return s.value.(scripted)
		}
	}
	return reflect.New(of).Interface().(scripted)
}

func (r *sceneReader) Finish(world any) error {
	bare := world.(*ecs.World)
	for i := range r.fields {
		if err := r.readFields(&r.fields[i], r.runs[firstFieldRun+i].Values, bare); err != nil {
			return err
		}
	}
	return r.readLists(bare)
}

func (r *sceneReader) readFields(fields *arrivingFields, number wire.Block, bare *ecs.World) error {
	if len(fields.records) == 0 {
		return damaged("no script is a %v", fields.plan.Type)
	}
	if err := r.decoder.Values(number, fields.plan, fields.values, len(fields.records)); err != nil {
		return fmt.Errorf("in %s: %w", fields.records[culprit(err)].describe(), err)
	}
	check := r.rules.Checker(fields.plan.Type)
	for i, record := range fields.records {
		if err := checkParallelPose(bare, record); err != nil {
			return err
		}
		if check == nil {
			continue
		}
		if err := check(plan.Box(reflect.TypeOf(record.value), fields.at(i))); err != nil {
			return fmt.Errorf("in %s: %w", record.describe(), err)
		}
	}
	return nil
}

func (f *arrivingFields) at(i int) unsafe.Pointer {
	return unsafe.Add(f.values, uintptr(i)*f.plan.Size)
}

// Commit makes the scene what has been read.
func (r *sceneReader) Commit() {
	for i := range r.saved.objects {
		saved := &r.saved.objects[i]
		saved.joints = saved.object.joints
	}
	r.saved.stamps.SetLen(len(r.saved.objects))
	r.saved.Restore()

	copier := deep.Copier{Shallow: true}
	for _, fields := range r.fields {
		r.scene.roster.planOf(reflect.PointerTo(fields.plan.Type))
		for i, record := range fields.records {
			copier.Copy(fields.plan, record.address(), fields.at(i), 1)
		}
	}
}
