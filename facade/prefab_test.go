package facade_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
)

type cargo struct {
	Items []string
	Owner ecs.Entity
}

type weapon struct {
	facade.MonoBehaviour
	Ammo int
}

type cannon struct{ weapon }

type turret struct {
	facade.MonoBehaviour
	Barrel   *facade.GameObject
	Muzzle   *facade.Transform
	Hitbox   *facade.Collider
	Gun      *weapon // a part of a cannon
	Any      facade.Component
	Hold     facade.DataHandle[cargo]
	Outside  *facade.GameObject
	Shared   *[]string
	rows     [][]int
	byObject map[*facade.GameObject][]ecs.Entity
	atInit   mgl32.Vec3
}

func (t *turret) Init() {
	t.atInit = t.Muzzle.GetPosition()
	*t.Shared = append(*t.Shared, "Init "+t.Barrel.GetName())
}

func turretPrefab(log *[]string, outside *facade.GameObject) *facade.Prefab {
	return facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
		gun := &cannon{weapon{Ammo: 3}}
		barrel := s.NewGameObject("Barrel", facade.NewTransform(mgl32.Vec3{0, 0, -1}), facade.NewSphereCollider(2), gun)
		hold := facade.Data[cargo](barrel)
		base := s.NewGameObject("Turret", facade.NewMeshRenderer(asset.Cube(), nil), &turret{
			Barrel: barrel, Muzzle: barrel.GetTransform(), Hitbox: barrel.GetCollider(), Gun: &gun.weapon, Any: gun, Hold: hold, Outside: outside, Shared: log,
			rows: [][]int{{1}}, byObject: map[*facade.GameObject][]ecs.Entity{barrel: {barrel.Entity()}},
		})
		hold.Set(cargo{[]string{"shell"}, base.Entity()})
		spare := s.NewGameObject("Spare")
		spare.SetActive(false)
		for _, child := range []*facade.GameObject{barrel, spare} {
			_ = child.GetTransform().SetParentLocal(base.GetTransform())
		}
		return base
	})
}

func TestCopiesAreWholeAndTheirOwnBeforeInit(t *testing.T) {
	s := newStage(t)
	outside := s.NewGameObject("outside")
	prefab := turretPrefab(&s.log, outside)
	s.saw("")
	copies := s.InstantiateMany(prefab, []facade.Placement{{Position: mgl32.Vec3{5, 0, 0}, Rotation: mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 1, 0})}, {}})
	s.saw("Init Barrel Init Barrel")
	expectVector(t, facade.GetComponent[*turret](copies[0]).atInit, mgl32.Vec3{4, 0, 0})
	for _, o := range copies {
		script := facade.GetComponent[*turret](o)
		children := o.GetTransform().GetChildren()
		barrel := children[0].GetGameObject()
		gun := facade.GetComponent[*cannon](barrel)
		expect.Equal(t, script.Barrel == barrel && script.Muzzle == children[0] && script.Hitbox == barrel.GetCollider() && script.Outside == outside, true)
		expect.Equal(t, script.Gun == &gun.weapon && script.Any == facade.Component(gun) && gun.GetGameObject() == barrel, true)
		expect.Equal(t, []any{gun.Ammo, script.rows, script.byObject[barrel], script.Hold.Get(), script.Hitbox.GetRadius()},
			[]any{3, [][]int{{1}}, []ecs.Entity{barrel.Entity()}, cargo{[]string{"shell"}, o.Entity()}, float32(2)})
		expect.Equal(t, []bool{barrel.IsActive(), children[1].GetGameObject().IsActive()}, []bool{true, false})
		gun.Ammo = 0
		script.rows[0][0] = 0
		script.Hold.Edit().Items[0] = "spent"
	}
}

func TestEachEntityOfACopyIsPlacedOnce(t *testing.T) {
	s := newStage(t)
	parent := s.NewGameObject("parent").GetTransform()
	prefab := turretPrefab(&s.log, nil)
	s.Instantiate(prefab, facade.Placement{Parent: parent})
	tables := func() (rows []int) {
		for table := range s.World().Query(ecs.IncludeInactive()).Tables() {
			rows = append(rows, table.Len())
		}
		return rows
	}
	placed := map[ecs.Entity]int{}
	s.World().Track(ecs.Tracker{Moved: func(e ecs.Entity) {
		if !s.World().Deferring() {
			placed[e]++
		}
	}})
	s.Instantiate(prefab, facade.Placement{Parent: parent})
	expect.Equal(t, slices.Sorted(slices.Values(tables())), []int{1, 2, 2, 2})
	expect.Equal(t, slices.Collect(maps.Values(placed)), []int{1, 1, 1})
}

func TestPrefabOfAnInactiveObjectKeepsThatMoment(t *testing.T) {
	s := newStage(t)
	template := s.NewGameObject("shot")
	template.SetActive(false)
	script := s.probe("a")
	sleeper := s.probe("b")
	sleeper.SetEnabled(false)
	template.AddComponent(script)
	template.AddComponent(sleeper)
	template.GetTransform().SetScale(mgl32.Vec3{2, 2, 2})
	template.DestroyAfter(0)
	prefab := facade.PrefabOf(template)
	script.name = "changed"
	s.Step(frame)

	var shot *facade.GameObject
	s.World().Defer(func() {
		shot = s.Instantiate(prefab, facade.Placement{})
		expectVector(t, shot.GetTransform().GetScale(), mgl32.Vec3{2, 2, 2})
		s.saw("")
	})
	s.tick()
	s.saw("a.Init a.Enable b.Init a.Start a.Update")
	expect.Equal(t, shot.IsDestroyed(), false)
}

func TestPrefabMisuseAndRefusalLeaveNothingBehind(t *testing.T) {
	expect.Panic(t, func() {
		facade.NewPrefab(func(s *facade.Scene) *facade.GameObject { s.NewGameObject("wheel"); return s.NewGameObject("car") })
	}, "wheel", "car", "SetParentLocal")
	lone := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject { return s.NewGameObject("x", &weapon{}) })
	s := newStage(t, facade.WithEngineOptions(systems.WithWorldOptions(ecs.WithColumnLimit(4*48))))
	expect.Panic(t, func() { s.Instantiate(nil, facade.Placement{}) }, "NewPrefab")
	expect.Panic(t, func() { s.Instantiate(lone, facade.Placement{Position: mgl32.Vec3{float32(math.NaN())}}) }, "NaN")
	expect.Panic(t, func() { s.InstantiateMany(lone, make([]facade.Placement, 5)) }, "at most 4")
	expect.Panic(t, func() { s.Instantiate(turretPrefab(&s.log, nil), facade.Placement{}) }, "at most 4")
	expect.Equal(t, []int{s.World().Len(), len(s.FindByLayer(0))}, []int{4, 4})
}
