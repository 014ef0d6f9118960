package facade

import (
	"cmp"
	"errors"
	"math"
	"reflect"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// storedKind is how one of the engine's components is kept in scene files. The names of its stored form's fields
// are the file format: add to them, and never rename one without a save:"was=" tag.
type storedKind struct {
	name      string
	component reflect.Type
	defaults  reflect.Value // of the stored form; a file leaves out what is as here
	// store takes a pointer to the component, and returns one to its stored form. Restore goes back to the component itself.
	store   func(at storage, component any) (stored any, err error)
	restore func(at storage, stored any) (component any, err error)
}

// storage is what a stored form may need to know beyond its own component.
type storage struct {
	scene *Scene
	// model is the one that the object draws, and parentModel the one that its parent animates.
	model, parentModel *asset.Model
}

// storedKinds is in the order in which files have them. A kind may use the models that an earlier one has brought.
var storedKinds = []*storedKind{
	storedAsIs("Layer", transform.Layer(0), func(layer *transform.Layer) error {
		return outOfRange(*layer >= transform.LayerCount, "give a layer from 0 to 31")
	}),
	storedAsIs("Type", ObjectNone, nil),
	storedAsIs("Alpha", render.Alpha(1), func(alpha *render.Alpha) error {
		return outOfRange(*alpha != *alpha, "give an opacity from 0 to 1")
	}),
	storedAsIs("KeptAcrossScenes", kept{}, nil),
	storedAs("DestroyAfter", time.Duration(0),
		func(at storage, due *deadline) (time.Duration, error) {
			return max(time.Duration(*due)-at.scene.clock.Elapsed(), 0), nil
		},
		func(at storage, left *time.Duration) (deadline, error) {
			return deadline(after(at.scene.clock.Elapsed(), *left)), nil
		}),
	storedAsIs("Velocity", transform.Velocity{}, func(v *transform.Velocity) error {
		return outOfRange(!finite(v[:]...), "give finite numbers")
	}),
	storedAsIs("MeshRenderer", render.MeshRenderer{}, nil),
	storedAsIs("Billboard", render.Billboard{}, nil),
	storedParticleSystem,
	storedAs("Animator", animation.AnimatorRecord{Speed: 1},
		func(_ storage, a *animation.Animator) (animation.AnimatorRecord, error) { return a.Record(), a.Check() },
		func(_ storage, r *animation.AnimatorRecord) (animation.Animator, error) { return r.Animator() }),
	storedAs("AnimationStateMachine", animation.MachineRecord{},
		func(_ storage, m *animation.Machine) (animation.MachineRecord, error) { return m.Record(), m.Check() },
		func(_ storage, r *animation.MachineRecord) (animation.Machine, error) { return r.Machine() }),
	storedAs("ModelRenderer", storedModel{}, storeModel, restoreModel),
	storedAs("Bone", "", storeBone, restoreBone),
	storedAsIs("Camera", render.Camera{}, checkCamera),
	storedAsIs("Light", render.Light{Color: mgl32.Vec3{1, 1, 1}, Intensity: 1}, checkLight),
	storedAsIs("Widget", ui.NewWidget(ui.Panel), (*ui.Widget).Check),
	storedAsIs("Button", ui.Button{}, nil),
	storedAsIs("Collider", physics.Collider{Friction: 0.6}, (*physics.Collider).Check),
	storedTerrain,
	storedAsIs("Rigidbody", physics.Body{Mass: 1, MaxSpeed: 1000, UseGravity: true, Interpolate: true}, (*physics.Body).Check),
	storedAs("CharacterController", storedCharacter{0.3, mgl32.DegToRad(45)},
		func(_ storage, c *physics.Character) (storedCharacter, error) {
			return storedCharacter{c.StepHeight, c.MaxSlope}, c.Check()
		},
		func(_ storage, s *storedCharacter) (physics.Character, error) {
			c := physics.Character{StepHeight: s.StepHeight, MaxSlope: s.MaxSlope}
			return c, c.Check()
		}),
	audioSourceKind,
	listenerKind,
	storedNavGrid,
	storedNavAgent,
}

var storedKindOf = func() map[reflect.Type]*storedKind {
	kinds := map[reflect.Type]*storedKind{}
	for _, kind := range storedKinds {
		kinds[kind.component] = kind
	}
	return kinds
}()

func storedAs[T, S any](name string, defaults S, store func(storage, *T) (S, error), restore func(storage, *S) (T, error)) *storedKind {
	return &storedKind{
		name, reflect.TypeFor[T](), reflect.ValueOf(defaults),
		func(at storage, component any) (any, error) {
			stored, err := store(at, component.(*T))
			return &stored, err
		},
		func(at storage, stored any) (any, error) { return restore(at, stored.(*S)) },
	}
}

// storedAsIs checks in both directions, so that no file is written that cannot be loaded.
func storedAsIs[T any](name string, defaults T, check func(*T) error) *storedKind {
	if check == nil {
		check = func(*T) error { return nil }
	}
	return &storedKind{
		name, reflect.TypeFor[T](), reflect.ValueOf(defaults),
		func(_ storage, component any) (any, error) { return component, check(component.(*T)) },
		func(_ storage, stored any) (any, error) { return *stored.(*T), check(stored.(*T)) },
	}
}

func outOfRange(is bool, fix string) error {
	if is {
		return errors.New("it is out of range; " + fix)
	}
	return nil
}

func finite(numbers ...float32) bool {
	for _, n := range numbers {
		if n-n != 0 {
			return false
		}
	}
	return true
}

func checkCamera(camera *render.Camera) error {
	c := camera.WithDefaults()
	return cmp.Or(outOfRange(!(c.FieldOfView > 0 && c.FieldOfView < math.Pi), "give a FieldOfView in radians, between 0 and pi"),
		outOfRange(!(0 < c.Near && c.Near < c.Far) || !finite(c.Far, c.OrthographicHeight), "give finite distances with 0 < Near < Far"))
}

func checkLight(l *render.Light) error {
	return outOfRange(l.Type > render.Spot || !finite(l.Color[0], l.Color[1], l.Color[2], l.Intensity, l.Range, l.Angle, l.ShadowDistance) ||
		min(l.Intensity, l.Range, l.Angle, l.ShadowDistance) < 0, "give a known Type, and finite numbers of 0 or more")
}

type storedCharacter struct{ StepHeight, MaxSlope float32 }

// storedModel has names where a ModelRenderer has places, which change when the model is exported again.
type storedModel struct {
	Model    *asset.Model
	Material *asset.Material
	Tint     mgl32.Vec4
	NoShadow bool
	Hidden   []string
	Morphs   []storedMorph
}

type storedMorph struct {
	Morph  string
	Weight float32
}

func storeModel(at storage, r *render.ModelRenderer) (storedModel, error) {
	s := storedModel{Model: r.Model, Material: r.Material, Tint: r.Tint, NoShadow: r.NoShadow}
	model := cmp.Or(at.model, r.Model, &asset.Model{})
	for _, node := range r.Hidden {
		if uint(node) < uint(len(model.Nodes)) {
			s.Hidden = append(s.Hidden, nameOrPlace(model.Nodes[node].Name, node, model.FindNode))
		}
	}
	for _, m := range r.Morphs {
		if uint(m.Morph) < uint(len(model.MorphNames)) {
			s.Morphs = append(s.Morphs, storedMorph{nameOrPlace(model.MorphNames[m.Morph], m.Morph, model.FindMorph), m.Weight})
		}
	}
	return s, nil
}

func restoreModel(at storage, s *storedModel) (render.ModelRenderer, error) {
	r := render.ModelRenderer{Model: s.Model, Material: s.Material, Tint: s.Tint, NoShadow: s.NoShadow}
	model := cmp.Or(at.model, s.Model, &asset.Model{})
	for _, name := range s.Hidden {
		node, err := model.FindNode(name)
		r.Hidden = append(r.Hidden, node)
		if err != nil {
			return r, err
		}
	}
	for _, m := range s.Morphs {
		morph, err := model.FindMorph(m.Morph)
		r.Morphs = append(r.Morphs, render.MorphWeight{Morph: morph, Weight: m.Weight})
		if err != nil {
			return r, err
		}
	}
	return r, nil
}

// storeBone gives no name for a bone that the parent's model lacks, which Load would take for a mistake.
func storeBone(at storage, f *animation.Follower) (string, error) {
	if _, err := restoreBone(at, &f.Bone); err != nil {
		return "", nil
	}
	return f.Bone, nil
}

func restoreBone(at storage, name *string) (f animation.Follower, err error) {
	if *name != "" && at.parentModel != nil {
		_, err = at.parentModel.FindBone(*name)
	}
	return animation.Follower{Bone: *name}, err
}

func nameOrPlace(name string, place int, find func(string) (int, error)) string {
	if name != "" && name[0] != '#' {
		if first, err := find(name); err == nil && first == place {
			return name
		}
	}
	return "#" + strconv.Itoa(place)
}

func animatedModel(w *ecs.World, e ecs.Entity) *asset.Model {
	if !ecs.Has[animation.Animator](w, e) {
		return nil
	}
	return ecs.Read[animation.Animator](w).Of(e).Model()
}
