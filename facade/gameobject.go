package facade

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

// GameObject is one entity of a scene, with its scripts. Make one with Scene.NewGameObject.
// Once it has been torn down, its properties read as their defaults and their setters do nothing.
type GameObject struct {
	// firstScript is the value of scripts[0] while getters may return it, and otherwise nil. It spares GetComponent the records.
	firstScript any

	scene     *Scene
	entity    ecs.Entity // It is zero once the row is gone.
	identity  ecs.Entity // It is the entity too, but stays once the row is gone.
	name      string     // It is kept after teardown, to name in panics.
	transform *Transform
	scripts   []*script // They are in the order added.
	proxies   *proxy    // These are all but the Transform, and are made on demand.
	joints    *jointList

	age       int32 // It is the index in objectIndex.byAge.
	destroyed bool  // Destroy has reached it.
}

// ObjectType is a game's own kind of object, such as a player or a monster. Systems see it as a component.
type ObjectType int

// Describe implements component.Described.
func (ObjectType) Describe() component.Description {
	return component.Description{Name: "Type", Default: ObjectNone}
}

// ObjectNone is the type of a new object. Number a game's own types from 1.
const ObjectNone ObjectType = 0

// Entity returns the entity that holds the object's data.
func (o *GameObject) Entity() ecs.Entity { return o.identity }

// Scene returns the scene that made the object.
func (o *GameObject) Scene() *Scene { return o.scene }

// GetName returns the object's name. Names need not be unique.
func (o *GameObject) GetName() string {
	o.mustExist()
	if o.gone() {
		return ""
	}
	return o.name
}

// SetName sets the object's name.
func (o *GameObject) SetName(name string) {
	o.mustExist()
	o.mustBeOwn("SetName")
	if !o.gone() {
		o.name = name
		o.touch()
	}
}

// GetType returns the object's type.
//
//go:noinline
func (o *GameObject) GetType() ObjectType { return property(o, ObjectNone) }

// SetType sets the object's type.
//
//go:noinline
func (o *GameObject) SetType(objectType ObjectType) { setProperty(o, objectType, ObjectNone) }

// GetLayerIndex returns the object's layer.
//
//go:noinline
func (o *GameObject) GetLayerIndex() int { return int(property[transform.Layer](o, 0)) }

// SetLayerIndex puts the object in a layer, from 0 to 31.
func (o *GameObject) SetLayerIndex(layer int) { setProperty(o, toLayer("SetLayerIndex", layer), 0) }

// GetAlpha returns the object's opacity.
//
//go:noinline
func (o *GameObject) GetAlpha() float32 { return float32(property[render.Alpha](o, 1)) }

// SetAlpha sets the object's opacity, which is clamped to between 0 and 1.
func (o *GameObject) SetAlpha(alpha float32) {
	clamped := render.Alpha(min(max(alpha, 0), 1))
	if err := clamped.Check(); err != nil {
		panic(fmt.Sprintf("facade: SetAlpha(%v) on %q: %v", alpha, o.name, err))
	}
	setProperty(o, clamped, 1)
}

// GetEmissive returns the colour that is added to what the object draws, which is black at first.
//
//go:noinline
func (o *GameObject) GetEmissive() mgl32.Vec3 { return mgl32.Vec3(property(o, render.Emissive{})) }

// SetEmissive adds a colour to what the object draws, whatever the light, as for a hit flash. It is sRGB, from 0 to render.MaxEmissive.
func (o *GameObject) SetEmissive(color mgl32.Vec3) {
	o.mustExist()
	emissive := render.Emissive(color)
	if err := emissive.Check(); err != nil {
		panic(fmt.Sprintf("facade: SetEmissive on %q: %v", o.name, err))
	}
	setProperty(o, emissive, render.Emissive{})
}

// GetOutline returns the line around what the object draws, which at first has no width.
//
//go:noinline
func (o *GameObject) GetOutline() render.Outline { return property(o, render.Outline{}) }

// SetOutline draws a line around what the object draws, but for particles. The zero Outline takes it away.
func (o *GameObject) SetOutline(outline render.Outline) {
	o.mustExist()
	if err := outline.Check(); err != nil {
		panic(fmt.Sprintf("facade: SetOutline on %q: %v", o.name, err))
	}
	setProperty(o, outline, render.Outline{})
}

// IsActive returns the object's own active flag.
func (o *GameObject) IsActive() bool {
	o.mustExist()
	return treeOf(o.scene).Active(o.entity)
}

// IsActiveInHierarchy reports whether the object and all of its ancestors are active.
func (o *GameObject) IsActiveInHierarchy() bool {
	o.mustExist()
	return o.alive() && internalsOf(o.scene).inactive.Of(o.entity) == nil
}

// SetActive sets the object's own active flag. While it is off, the subtree's scripts and drawing stop
// and queries skip it. Children keep their own flags.
func (o *GameObject) SetActive(active bool) {
	if !o.IsActive() || !active {
		wasActive := o.IsActiveInHierarchy()
		treeOf(o.scene).SetActive(o.entity, active)
		o.wakeSubtree(wasActive)
	}
}

// gone reports whether the object's row has been deleted.
func (o *GameObject) gone() bool { return o.entity == 0 }

func (o *GameObject) alive() bool {
	// Only inside a loop can an entity be dead before its object has been told. That spares a look at its slot.
	return !o.gone() && (!o.scene.world.Deferring() || o.scene.world.Alive(o.entity))
}

const nilObject = "the object is nil, as from a Find that found nothing; check for nil, or ask IsDestroyed"

// mustExist begins a call that a destroyed object may get, but nil may not.
func (o *GameObject) mustExist() {
	if o == nil {
		panic("facade: " + nilObject)
	}
}

// mustBeAlive stops a call that needs the object's row.
func (o *GameObject) mustBeAlive(call string) {
	if o == nil {
		panic("facade: " + call + ": " + nilObject)
	}
	if !o.alive() {
		panic(fmt.Sprintf("facade: %s: the object %q has been destroyed; check IsDestroyed before using an object that you kept", call, o.name))
	}
}

// property returns a component that an object has only once it has been set.
func property[T any](o *GameObject, absent T) T {
	o.mustExist()
	if !ecs.Has[T](o.scene.world, o.entity) {
		return absent
	}
	return *ecs.Read[T](o.scene.world).Of(o.entity)
}

// setProperty adds no column for a default value, so that plain objects stay in one table.
func setProperty[T comparable](o *GameObject, value, absent T) {
	o.mustExist()
	if value != absent || ecs.Has[T](o.scene.world, o.entity) {
		ecs.Set(o.scene.world, o.entity, value)
	}
}

func valueOr[T any](value *T, absent T) T {
	if value == nil {
		return absent
	}
	return *value
}

func toLayer(call string, layer int) transform.Layer {
	if layer < 0 || layer >= transform.LayerCount {
		panic(fmt.Sprintf("facade: %s(%d): give a layer from 0 to %d", call, layer, transform.LayerCount-1))
	}
	return transform.Layer(layer)
}
