package facade_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

type inventory struct {
	facade.CustomComponent
	updates int
}

func (i *inventory) Update()    { i.updates++ }
func (i *inventory) Count() int { return i.updates }

func TestBuiltinsAreProxiesForTheirRows(t *testing.T) {
	s := newStage(t)
	o := s.NewGameObject("o")
	camera := facade.NewCamera()
	camera.SetFieldOfView(1)
	o.AddComponent(camera)
	expect.Equal(t, ecs.Get[render.Camera](s.World(), o.Entity()).FieldOfView, 1)
	o.AddComponent(facade.NewLight())
	ecs.Get[render.Camera](s.World(), o.Entity()).Priority = 7
	expect.Same(t, o.GetCamera(), camera)
	expect.Equal(t, camera.GetPriority(), 7)

	second := facade.NewCamera()
	o.AddComponent(second)
	camera.SetClipPlanes(1, 2)
	near, far := second.GetClipPlanes()
	expect.Equal(t, []float32{near, far}, []float32{0.1, 1000})
	expect.Same(t, o.GetFixedComponent(facade.TypeCamera), facade.Component(second))
	expect.Same(t, camera.GetGameObject(), nil)

	o.RemoveComponent(camera)
	o.RemoveComponent(second)
	expect.Same(t, o.GetCamera(), nil)
	expect.Equal(t, s.NewGameObject("next", camera).GetCamera().GetPriority(), 7)
}

func TestBuiltinsThatASystemAddsAndRemoves(t *testing.T) {
	s := newStage(t)
	o := s.NewGameObject("o")
	expect.Same(t, o.GetRenderer(), nil)
	ecs.Set(s.World(), o.Entity(), render.MeshRenderer{Mesh: asset.Cube()})
	renderer := o.GetMeshRenderer()
	expect.Same(t, o.GetRenderer(), facade.Renderer(renderer))
	expect.Same(t, renderer.GetMesh(), asset.Cube())
	expect.Equal(t, renderer.GetColor(), mgl32.Vec3{1, 1, 1})
	renderer.SetColor(mgl32.Vec3{})
	expect.Equal(t, renderer.GetColor(), mgl32.Vec3{})

	ecs.Remove[render.MeshRenderer](s.World(), o.Entity())
	expect.Same(t, o.GetMeshRenderer(), nil)
	expect.Panic(t, func() { renderer.GetMesh() }, "removed", `"o"`)
}

func TestFindingComponents(t *testing.T) {
	s := newStage(t)
	bag := &inventory{}
	spare := &inventory{}
	light := facade.NewLight()
	root := s.NewGameObject("root", bag, light)
	middle := s.NewGameObject("middle")
	leaf := s.NewGameObject("leaf", spare, &inventory{})
	s.chain(root, middle, leaf)
	s.tick()

	expect.Equal(t, facade.GetComponent[interface{ Count() int }](root).Count(), 1)
	expect.Same(t, facade.GetComponent[*facade.Light](root), light)
	expect.Same(t, facade.GetComponent[*inventory](middle), nil)
	expect.Same(t, facade.GetComponent[*inventory](nil), nil)
	expect.Same(t, facade.GetComponentInChildren[*inventory](middle), spare)
	expect.Same(t, facade.GetComponentInParent[*inventory](middle), bag)
	expect.Equal(t, len(facade.GetComponentsInChildren[*inventory](root)), 3)
	expect.Equal(t, len(facade.GetComponentsInParent[*facade.Transform](leaf)), 3)
	var types []facade.ComponentType
	for _, component := range facade.GetComponents[facade.Component](root) {
		types = append(types, component.GetType())
	}
	expect.Equal(t, types, []facade.ComponentType{facade.TypeTransform, facade.TypeLight, facade.TypeCustom})
	for _, absent := range []facade.ComponentType{facade.TypeCamera, facade.TypeCollider, facade.TypeScript, facade.TypeCustom, -1} {
		expect.Same(t, root.GetFixedComponent(absent), nil)
	}
	expect.Panic(t, func() { facade.GetComponent[inventory](root) }, "inventory", "pointer type")
	expect.NoAllocations(t, 10, func() {
		facade.GetComponentInParent[*inventory](middle)
		facade.GetComponentInChildren[*inventory](middle)
	})
}

func TestFindingObjects(t *testing.T) {
	const monster facade.ObjectType = 1
	s := newStage(t)
	gone := s.NewGameObject("orc")
	first := s.NewGameObject("orc")
	second := s.NewGameObject("other")
	gone.OnDestroy()
	third := s.NewGameObject("orc") // takes the oldest's slot
	first.SetActive(false)
	third.SetType(monster)
	second.SetType(monster)
	second.SetLayerIndex(31)
	spawned := s.World().Spawn(transform.Layer(31))

	entities := func(objects []*facade.GameObject) (list []ecs.Entity) {
		for _, o := range objects {
			list = append(list, o.Entity())
		}
		return list
	}
	expect.Same(t, s.Find("orc"), first)
	expect.Same(t, s.Find("elf"), nil)
	expect.Equal(t, entities(s.FindAll("orc")), []ecs.Entity{first.Entity(), third.Entity()})
	expect.Equal(t, entities(s.FindByType(monster)), []ecs.Entity{second.Entity(), third.Entity()})
	expect.Equal(t, entities(s.FindByLayer(31)), []ecs.Entity{second.Entity(), spawned})
	expect.Equal(t, entities(s.FindByLayer(0)), []ecs.Entity{first.Entity(), third.Entity()})
}

func TestDataHandleSurvivesMoves(t *testing.T) {
	type health struct {
		Points int
		Cause  string
	}
	s := newStage(t)
	o := s.NewGameObject("o")
	handle := facade.Data[health](o)
	expect.Equal(t, []any{handle.Has(), handle.Get()}, []any{false, health{}})
	handle.Edit().Cause = "fall"
	for range 100 {
		facade.Data[health](s.NewGameObject("other")).Set(health{Points: 1})
	}
	o.SetLayerIndex(2)
	ecs.Get[health](s.World(), o.Entity()).Points = 9
	handle.Edit().Points--
	expect.Equal(t, handle.Get(), health{8, "fall"})
	handle.Remove()
	expect.Equal(t, ecs.Has[health](s.World(), o.Entity()), false)
	expect.Panic(t, func() { facade.Data[inventory](o) }, "GetComponent")
	expect.Panic(t, func() { facade.DataHandle[health]{}.Get() }, "facade.Data")
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	o := facade.NewScene().NewGameObject("Hero", facade.NewCamera(), facade.NewLight())
	nan := float32(math.NaN())
	expect.Panic(t, func() { o.GetCamera().SetFieldOfView(60) }, "SetFieldOfView", `"Hero"`, "radians")
	expect.Panic(t, func() { o.GetCamera().SetClipPlanes(2, 1) }, "near < far")
	expect.Panic(t, func() { o.GetLight().SetIntensity(nan) }, "SetIntensity")
	expect.Panic(t, func() { o.SetAlpha(nan) }, "SetAlpha", `"Hero"`)
	expect.Panic(t, func() { o.SetLayerIndex(32) }, "0 to 31")
	expect.Equal(t, o.GetLight().GetIntensity(), 1)
}

func TestAnObjectThatWasNotFoundSaysSo(t *testing.T) {
	missing := newStage(t).Find("typo")
	expect.Panic(t, func() { missing.GetTransform() }, "GetTransform", "a Find that found nothing")
	expect.Panic(t, func() { missing.AddComponent(facade.NewLight()) }, "AddComponent", "is nil")
}

func TestWhatFindDidNotFindSaysSo(t *testing.T) {
	none := facade.NewScene().Find("nobody")
	for _, call := range []func(){func() { none.GetName() }, func() { none.SetActive(false) }, func() { none.GetCamera() }, func() { none.SetLayerIndex(1) }} {
		expect.Panic(t, call, "Find")
	}
}
