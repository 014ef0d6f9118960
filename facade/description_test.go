package facade_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/physics"
)

// minimalFields has what each built-in component needs in a file, beyond its defaults, for all of its setters to apply.
var minimalFields = map[facade.ComponentType][]string{
	facade.TypeCollider:       {`"Shape": "Capsule", "Radius": 1, "Height": 3`, `"Shape": "Box", "Size": [1, 1, 1]`},
	facade.TypeParticleSystem: {`"Lifetime": 1`},
	facade.TypeAnimator:       {`"Model": {"file": "arm.gltf"}`},
	// A machine has no numbers to set.
	facade.TypeAnimationStateMachine: nil,
}

var awkwardNumbers = []float64{math.NaN(), math.Inf(1), math.Inf(-1), -100, -1, -0.25, 0, 1e-9, 0.5, 2, 4, 100, 1e30}

// loadOne returns the component of a file that has nothing else.
func loadOne(kind facade.ComponentType, fields string) (*facade.Scene, facade.Component, error) {
	scene := facade.NewScene(facade.WithLibrary(library))
	const file = `{"format": "facet-scene", "version": 1, "objects": [{"name": "It", "components": {%q: {%s}}}]}`
	if err := scene.Load(strings.NewReader(fmt.Sprintf(file, kind, fields))); err != nil {
		return nil, nil, err
	}
	return scene, scene.Find("It").GetFixedComponent(kind), nil
}

// eachBuiltin gives the fields of one or two valid files for each built-in component.
func eachBuiltin(t *testing.T, test func(t *testing.T, kind facade.ComponentType, fields string)) {
	for kind := facade.TypeTransform + 1; kind < facade.FixedComponentCount; kind++ {
		variants, special := minimalFields[kind]
		if !special {
			variants = []string{""}
		}
		for _, fields := range variants {
			t.Run(kind.String(), func(t *testing.T) { test(t, kind, fields) })
		}
	}
}

// properties lists each X of a proxy for which SetX takes what GetX returns.
func properties(c facade.Component) (names []string) {
	v := reflect.ValueOf(c)
	for method := range v.Type().Methods() {
		name, isSetter := strings.CutPrefix(method.Name, "Set")
		if getter := v.MethodByName("Get" + name); isSetter && getter.IsValid() && getter.Type().NumIn() == 0 {
			names = append(names, name)
		}
	}
	return names
}

func get(c facade.Component, name string) []reflect.Value {
	return reflect.ValueOf(c).MethodByName("Get" + name).Call(nil)
}

// set returns the setter's panic, if any.
func set(c facade.Component, name string, values []reflect.Value) (refusal any) {
	defer func() { refusal = recover() }()
	reflect.ValueOf(c).MethodByName("Set" + name).Call(values)
	return nil
}

// floatsIn visits each float32 of a value that can be addressed.
func floatsIn(v reflect.Value, visit func(reflect.Value)) {
	switch v.Kind() {
	case reflect.Float32:
		visit(v)
	case reflect.Array:
		for i := range v.Len() {
			floatsIn(v.Index(i), visit)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			floatsIn(field, visit)
		}
	}
}

func TestWhatASetterTakesIsSavedAndLoadedUnchanged(t *testing.T) {
	var taken, refused int
	eachBuiltin(t, func(t *testing.T, kind facade.ComponentType, fields string) {
		scene, c, err := loadOne(kind, fields)
		expect.NoError(t, err)
		for _, name := range properties(c) {
			values := get(c, name)
			for i, original := range values {
				values[i] = reflect.New(original.Type()).Elem()
				values[i].Set(original)
				floatsIn(values[i], func(number reflect.Value) {
					defer number.SetFloat(number.Float())
					for _, n := range awkwardNumbers {
						number.SetFloat(n)
						if set(c, name, values) != nil {
							refused++
							continue
						}
						taken++
						loaded := reload(t, scene).GetFixedComponent(kind)
						expect.Equal(t, fmt.Sprint(name, get(loaded, name)[i]), fmt.Sprint(name, get(c, name)[i]))
					}
				})
			}
		}
	})
	expect.Greater(t, taken, 500)
	expect.Greater(t, refused, 500)
}

func reload(t *testing.T, scene *facade.Scene) *facade.GameObject {
	var file bytes.Buffer
	expect.NoError(t, scene.Save(&file))
	loaded := facade.NewScene(facade.WithLibrary(library))
	expect.NoError(t, loaded.Load(&file))
	return loaded.Find("It")
}

// awkwardTexts returns JSON for a value, with each of its floats in turn set to each awkward number.
func awkwardTexts(t reflect.Type) (texts []string) {
	switch {
	case t.Kind() == reflect.Float32:
		for _, n := range awkwardNumbers {
			texts = append(texts, strings.NewReplacer("NaN", `"NaN"`, "+Inf", `"+Inf"`, "-Inf", `"-Inf"`).Replace(fmt.Sprint(n)))
		}
	case t.Kind() == reflect.Array:
		for _, text := range awkwardTexts(t.Elem()) {
			texts = append(texts, "["+text+strings.Repeat(", 1", t.Len()-1)+"]")
		}
	case t == reflect.TypeFor[render.Viewport]():
		for _, text := range awkwardTexts(reflect.TypeFor[float32]()) {
			texts = append(texts, `{"Left": `+text+`, "Width": 1, "Height": 1}`, `{"Height": 0.5, "Width": `+text+`}`)
		}
	}
	return texts
}

func storedType(kind facade.ComponentType) reflect.Type {
	for _, described := range facade.NewScene().Engine().ComponentTypes() {
		if described.Name() == kind.String() {
			return described.StoredType()
		}
	}
	return nil
}

func TestWhatLoadsCanBeSetOnAnotherObject(t *testing.T) {
	var loaded, refused int
	eachBuiltin(t, func(t *testing.T, kind facade.ComponentType, fields string) {
		_, other, err := loadOne(kind, fields)
		expect.NoError(t, err)
		// A box has no radius to set, for instance, whatever the value.
		var settable []string
		for _, name := range properties(other) {
			if set(other, name, get(other, name)) == nil {
				settable = append(settable, name)
			}
		}
		for _, field := range reflect.VisibleFields(storedType(kind)) {
			for _, text := range awkwardTexts(field.Type) {
				given := strings.TrimSuffix(fmt.Sprintf("%q: %s, %s", field.Name, text, fields), ", ")
				_, c, err := loadOne(kind, given)
				if err != nil {
					refused++
					continue
				}
				loaded++
				for _, name := range settable {
					if refusal := set(other, name, get(c, name)); refusal != nil {
						t.Errorf("{%s} loads, but: %v", given, refusal)
					}
				}
			}
		}
	})
	expect.Greater(t, loaded, 400)
	expect.Greater(t, refused, 400)
}

func TestVersion1ValuesThatSettersRefuseLoadAsTheyWereDrawn(t *testing.T) {
	load := func(kind facade.ComponentType, fields string) facade.Component {
		_, c, err := loadOne(kind, fields)
		expect.NoError(t, err)
		return c
	}
	spotAngle := func(text string) float32 {
		return load(facade.TypeLight, `"Type": "Spot", "Angle": `+text).(*facade.Light).GetSpotAngle()
	}
	expect.Equal(t, spotAngle("4"), 4)
	expect.Within(t, spotAngle("100"), 32*math.Pi-100, 1e-5)
	expect.Panic(t, func() { facade.NewSpotLight(5, 100) }, "SetSpotAngle", "radians")

	camera := load(facade.TypeCamera, `"OrthographicHeight": -3, "Viewport": {"Left": 0.5, "Top": -1, "Width": 1, "Height": 1.25}`)
	expect.Equal(t, camera.(*facade.Camera).GetOrthographicHeight(), 0)
	expect.Equal(t, camera.(*facade.Camera).GetViewport(), render.Viewport{Left: 0.5, Width: 0.5, Height: 0.25})
	expect.Equal(t, load(facade.TypeBillboard, `"Size": [-2, 3]`).(*facade.Billboard).GetSize(), mgl32.Vec2{2, 3})
}

func TestAValueThatASystemSpoiledStopsNeitherOtherSettersNorSave(t *testing.T) {
	scene := facade.NewScene()
	lamp := scene.NewGameObject("It", facade.NewSpotLight(5, 1))
	facade.Data[render.Light](lamp).Edit().Angle = 100
	lamp.GetLight().SetIntensity(3)
	expect.Panic(t, func() { lamp.GetLight().SetShadowDistance(-1) }, "ShadowDistance is -1")
	light := lamp.GetLight()
	lamp.RemoveComponent(light)
	lamp.AddComponent(light)
	loaded := reload(t, scene).GetLight()
	expect.Equal(t, light.GetSpotAngle(), 100)
	expect.Equal(t, loaded.GetIntensity(), 3)
	expect.Within(t, loaded.GetSpotAngle(), 32*math.Pi-100, 1e-5)
}

// What a file leaves out is part of format version 1, so these must never change. A later field is zero.
func TestDefaultsAreThoseOfVersion1(t *testing.T) {
	want := map[string]string{
		"Animator":              fmt.Sprint(animation.AnimatorRecord{Speed: 1}),
		"AnimationStateMachine": fmt.Sprint(animation.MachineRecord{}),
		"Alpha":                 "1",
		"BoneOffset":            "{[0 0 0] {1 [0 0 0]} [1 1 1]}",
		"AudioSource":           "{<nil> 1 1 40 false false false 0 false false}",
		"CharacterController":   fmt.Sprint(physics.Character{StepHeight: 0.3, MaxSlope: mgl32.DegToRad(45)}),
		"Collider":              fmt.Sprint(physics.Collider{Friction: 0.6}),
		"Light":                 fmt.Sprint(render.Light{Color: mgl32.Vec3{1, 1, 1}, Intensity: 1}),
		"NavAgent":              "{3.5 0.4 0 12 false [0 0 0] <nil>}",
		"NavArea":               "{[1 1 1] [0 0 0] 1}",
		"NavLink":               "{[0 0 0] [0 0 0] 1 false}",
		"NavObstacle":           "{[1 1 1] [0 0 0]}",
		"NavGrid":               fmt.Sprintf("{%v 0}", nav.Settings{}),
		"Rigidbody":             fmt.Sprintf("{%v <nil> <nil>}", physics.Body{Mass: 1, MaxSpeed: 1000, UseGravity: true, Interpolate: true}),
		"Terrain":               fmt.Sprint(physics.Terrain{Friction: 0.6}),
		"Slider":                "{0 0 1 0 false}",
		"Theme": "{20 6 <nil> [0.92 0.94 0.97 1] [0.33 0.66 1 1] [1 1 1 0.16] [0.13 0.15 0.2 1] [0.21 0.27 0.38 1] [0.05 0.06 0.09 1]" +
			strings.Repeat(" {<nil> <nil> <nil> <nil> <nil> {0 0 0 0} 0}", 3) + "}",
		"Widget": "{0 4 [0 0] [0 0] false 0 [1 1 1 1] <nil> 1 [0 0 0 0.6] 0 0 [0 0 0 0]  20 [1 1 1 1] " +
			"false false entity(none) [0 0 0]}",
	}
	for _, described := range facade.NewScene().Engine().ComponentTypes() {
		stored := reflect.ValueOf(described.NewStored()).Elem()
		text, listed := want[described.Name()]
		if !listed {
			text = fmt.Sprint(reflect.Zero(stored.Type()))
		}
		expect.Equal(t, described.Name()+fmt.Sprint(stored), described.Name()+text)
		delete(want, described.Name())
	}
	expect.Equal(t, len(want), 0)
}

func TestTheEndsOfEachHintedRangeLoad(t *testing.T) {
	tried := 0
	eachBuiltin(t, func(t *testing.T, kind facade.ComponentType, fields string) {
		for _, described := range facade.NewScene().Engine().ComponentTypes() {
			for _, hint := range described.Hints() {
				if described.Name() != kind.String() || !hint.HasRange() || strings.Contains(hint.Field, ".") {
					continue
				}
				for _, end := range []float64{hint.Min, min(hint.Max, 1e5)} {
					_, _, err := loadOne(kind, fmt.Sprintf("%q: %v, %s", hint.Field, end, fields))
					expect.NoError(t, err)
					tried++
				}
			}
		}
	})
	expect.Greater(t, tried, 40)
}
