package scaling_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/animation"
)

// subject is a type of the facade whose methods are all called, so that a new one is measured without being listed.
type subject struct {
	typ reflect.Type
	// of returns an actor's value of the type. If there is an add, that has given it one.
	of  func(*actor) any
	add func(*actor)
}

func builtIn[T any](of func(*actor) T) subject {
	return subject{typ: reflect.TypeFor[T](), of: func(a *actor) any { return of(a) }}
}

// added is a component on an object of its own, beside the actor.
func added[T facade.Component](create func() T) subject {
	s := builtIn(func(a *actor) T { return facade.GetComponent[T](a.pooled) })
	s.add = func(a *actor) { a.pooled = a.stage.NewGameObject("Holder", facade.NewTransform(a.beside()), create()) }
	return s
}

func hinge() subject {
	s := builtIn(func(a *actor) *facade.Joint { return facade.GetComponent[*facade.Joint](a.pooled) })
	s.add = addHinge
	return s
}

var (
	material  = &asset.Material{}
	sound     = value(asset.NewSound(make([]float32, 4800), 1, 48_000))
	heightMap = value(asset.NewHeightMap(asset.HeightMapData{Columns: 2, Rows: 2, Heights: make([]float32, 4), Spacing: 0.4}))
	states    = value(facade.NewAnimationStates(arm(), facade.GuessAnimationStates(arm())...))
)

var subjects = []subject{
	builtIn(func(a *actor) *facade.Scene { return a.stage.Scene }),
	builtIn(func(a *actor) *facade.GameObject { return a.object }),
	builtIn(func(a *actor) *facade.Transform { return a.object.GetTransform() }),
	builtIn(func(a *actor) *facade.Rigidbody { return a.object.GetRigidbody() }),
	builtIn(func(a *actor) *facade.Collider { return a.object.GetCollider() }),
	added(facade.NewCharacterController),
	hinge(),
	added(facade.NewCamera),
	added(func() *facade.ScreenPass { return facade.NewScreenPass(nil) }),
	added(func() *facade.TextStyle { return facade.NewParagraph("", 20, 100) }),
	added(func() *facade.Light { return facade.NewSpotLight(1, 0.5) }),
	added(func() *facade.MeshRenderer { return facade.NewMeshRenderer(asset.Cube(), material) }),
	added(func() *facade.ModelRenderer { return facade.NewModelRenderer(arm()) }),
	added(func() *facade.Billboard { return facade.NewBillboard(material, 1, 1) }),
	added(func() *facade.LODGroup { return facade.NewLODGroup(facade.LODLevel{Mesh: asset.Cube()}) }),
	added(func() *facade.Animator { return facade.NewAnimator(arm()) }),
	added(func() *facade.AnimationStateMachine { return facade.NewAnimationStateMachine(states) }),
	added(func() *facade.AudioSource { return facade.NewAudioSource(sound) }),
	added(func() *facade.ParticleSystem { return facade.NewParticleSystem(facade.ParticleSettings{Lifetime: 1}) }),
	added(func() *facade.Terrain { return facade.NewTerrain(heightMap, material) }),
	added(func() *facade.NavGrid { return facade.NewNavGrid(facade.NavSettings{Size: vec{2, 4, 2}}) }),
	added(facade.NewNavAgent),
	added(func() *facade.NavMesh { return facade.NewNavMesh(facade.NavSettings{Size: vec{2, 4, 2}}) }),
	added(func() *facade.NavObstacle { return facade.NewNavObstacle(vec{1, 1, 1}) }),
	added(func() *facade.NavArea { return facade.NewNavArea(vec{1, 1, 1}, 2) }),
	added(func() *facade.NavLink { return facade.NewNavLink(vec{}, vec{1, 0, 0}) }),
	added(func() *facade.Widget { return facade.NewPanel(10, 10, mgl32.Vec4{1, 1, 1, 1}) }),
	added(func() *facade.Button { return facade.NewButton("", 10, 10) }),
	added(func() *facade.Layout { return facade.NewColumn(4) }),
	added(func() *facade.Skin { return facade.NewSkin(ui.RolePanel) }),
	added(func() *facade.Theme { return facade.NewTheme(ui.DefaultTheme()) }),
	added(func() *facade.ScrollView { return facade.NewScrollView(10, 10) }),
	added(func() *facade.Slider { return facade.NewSlider(0, 1) }),
	added(func() *facade.Toggle { return facade.NewToggle("") }),
	added(func() *facade.Dropdown { return facade.NewDropdown("Low", "High") }),
	added(func() *facade.TextField { return facade.NewTextField("") }),
	added(func() *facade.Tooltip { return facade.NewTooltip("") }),
	added(facade.NewDraggable),
}

// leftOut has the methods that run frames, end the scene, or only put a file around another one.
var leftOut = []string{
	"Scene.Step", "Scene.Advance", "Scene.Close", "Scene.Quit", "Scene.AddFont",
	"Scene.SaveFile", "Scene.LoadFile", "Scene.LoadModel", "Scene.LoadLevel", "Scene.ChangeSceneFrom", "Scene.ChangeSceneFromFile",
	"Scene.OpenFile", "Scene.LoadPrefab",
}

// methodOperations has an operation for each method that has none by hand. A type's plain getters share one.
func methodOperations() (operations []operation) {
	byHand := slices.Concat(structureOperations, sceneOperations, animatorOperations)
	for _, s := range subjects {
		var getters []string
		for method := range s.typ.Methods() {
			name := s.typ.Elem().Name() + "." + method.Name
			if slices.Contains(leftOut, name) || slices.ContainsFunc(byHand, func(op operation) bool { return op.name == name }) {
				continue
			}
			if method.Type.NumIn() == 1 && method.Type.NumOut() > 0 {
				getters = append(getters, method.Name)
			} else {
				operations = append(operations, s.calling(name, method.Name))
			}
		}
		operations = append(operations, s.calling(s.typ.Elem().Name()+".Getters", getters...))
	}
	return operations
}

func (s subject) calling(name string, methods ...string) operation {
	return operation{name: name, prepare: s.add, do: func(a *actor) {
		receiver := reflect.ValueOf(s.of(a))
		for _, method := range methods {
			receiver.MethodByName(method).Call(argumentsFor(a, receiver, method))
		}
	}}
}

// argumentsFor gives a setter what its getter returns, with a flag flipped. Other methods get a sample of each type.
func argumentsFor(a *actor, receiver reflect.Value, name string) (arguments []reflect.Value) {
	if property, isSetter := strings.CutPrefix(name, "Set"); isSetter {
		for _, prefix := range []string{"Get", "Is"} {
			if getter := receiver.MethodByName(prefix + property); getter.IsValid() && getter.Type().NumIn() == 0 {
				arguments = getter.Call(nil)
				if arguments[0].Kind() == reflect.Bool {
					arguments[0] = reflect.ValueOf(!arguments[0].Bool())
				}
				return arguments
			}
		}
	}
	signature := receiver.MethodByName(name).Type()
	for t := range signature.Ins() {
		if signature.IsVariadic() && len(arguments) == signature.NumIn()-1 {
			t = t.Elem()
		}
		arguments = append(arguments, sampleOf(a, name, t))
	}
	return arguments
}

func sampleOf(a *actor, method string, t reflect.Type) reflect.Value {
	text := "Badge" // It names a node of the model.
	if strings.Contains(method, "Morph") {
		text = "Wide"
	}
	samples := []any{
		a.stage.floor, a.stage.group.GetTransform(), a.object.Entity(), sound, text, true, 1, float32(0.5), frame,
		a.beside().Add(vec{0, 0.1, 0.1}), mgl32.Vec2{1, 1}, mgl32.QuatIdent(),
		facade.IncludeTriggers(), facade.TypeRigidbody, facade.Motion{Clip: "Run"}, animation.Run, facade.TextPiece{Text: text, Color: mgl32.Vec4{1, 0, 0, 1}},
		func() {}, func(bool) {}, func(int) {}, func(float32) {}, func(string) {}, func(_, _ *facade.GameObject) {},
	}
	if strings.HasPrefix(method, "Add") && t == reflect.TypeFor[vec]() {
		return reflect.ValueOf(vec{0, 0.001, 0}) // A push that grew with the actor's place would throw the large scene further.
	}
	for _, sample := range samples {
		if reflect.TypeOf(sample) == t {
			return reflect.ValueOf(sample)
		}
	}
	panic(fmt.Sprintf("%s takes a %v; add a sample of it", method, t))
}

func value[T any](v T, err error) T {
	must(err)
	return v
}
