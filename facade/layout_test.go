package facade_test

import (
	"bytes"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/sys/footprint"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/transform"
)

type climber struct {
	facade.MonoBehaviour
	Speed float32
}

func (c *climber) Update() { c.GetTransform().Translate(mgl32.Vec3{0, c.Speed, 0}) }

func TestChurnedRowsAreSortedBackAndKeepTheirValues(t *testing.T) {
	scene := facade.NewScene()
	w := scene.World()
	var objects []*facade.GameObject
	for i := range 12_000 {
		objects = append(objects, scene.NewGameObject("o", &climber{Speed: float32(i)}))
	}
	bare := w.Spawn(transform.Position{7}, transform.Rotation{W: 1}, transform.Scale{1, 1, 1}, transform.WorldMatrix{})
	scene.Step(frame)
	for i := 0; i < len(objects); i += 5 {
		objects[i].Destroy()
	}
	scene.Step(frame)
	scene.Step(frame)

	var want []ecs.Entity
	matrices := ecs.Read[transform.WorldMatrix](w)
	for i, o := range objects {
		if !o.IsDestroyed() {
			want = append(want, o.Entity())
			expect.Same(t, o.GetTransform().GetPosition()[1], 3*float32(i))
			expect.Same(t, matrices.Of(o.Entity()).Position()[1], 3*float32(i))
		}
	}
	expect.Equal(t, slices.Equal(slices.Collect(w.Query(matrices).Entities()), append(want, bare)), true)
	expect.Equal(t, matrices.Of(bare).Position(), mgl32.Vec3{7})
}

func TestAPrefabsCopyKeepsItsTransformAfterItsScriptIsReused(t *testing.T) {
	scene := facade.NewScene()
	prefab := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject { return s.NewGameObject("o", &climber{Speed: 1}) })
	o := scene.Instantiate(prefab, facade.Placement{Position: mgl32.Vec3{5, 0, 0}})
	script := facade.GetComponent[*climber](o)
	expect.Same(t, script.GetTransform(), o.GetTransform())
	scene.Step(frame)

	o.RemoveComponent(script)
	expect.Same(t, facade.GetComponent[*climber](o), nil)
	*script = climber{Speed: 10}
	other := scene.NewGameObject("other", script)
	scene.Step(frame)
	expect.Equal(t, []mgl32.Vec3{o.GetTransform().GetPosition(), other.GetTransform().GetPosition()}, []mgl32.Vec3{{5, 1, 0}, {0, 10, 0}})
}

func TestChangeSceneGivesMemoryBackAndKeptContactsGoOn(t *testing.T) {
	const n = 20_000
	s := newStage(t)
	before := footprint.LiveHeap()
	for i := range n {
		at := facade.NewTransform(mgl32.Vec3{float32(i%150) * 3, 0, float32(i/150) * 3})
		s.NewGameObject("Ball", at, facade.NewSphereCollider(0.5), facade.NewRigidbody(), &climber{})
	}
	// These come last, so that they have the highest ids. The hero touches its pet and a rock.
	place := mgl32.Vec3{-50, 0, 0}
	hero := &meetings{}
	s.NewGameObject("Hero", facade.NewTransform(place), facade.NewSphereCollider(1), hero).SetKeptAcrossScenes(true)
	s.NewGameObject("Pet", facade.NewTransform(place), facade.NewSphereCollider(1)).SetKeptAcrossScenes(true)
	s.NewGameObject("Rock", facade.NewTransform(place), facade.NewSphereCollider(1))
	s.Advance(2 * frame)
	s.Raycast(mgl32.Vec3{}, mgl32.Vec3{1, 0, 0}, 10)
	peak := footprint.LiveHeap() - before

	s.ChangeScene(func(*facade.Scene) {})
	s.Advance(4 * frame)
	hit, _ := s.Raycast(mgl32.Vec3{}, mgl32.Vec3{-1, 0, 0}, 100)
	expect.Within(t, hit.Distance, 49, 1e-3)
	expect.Greater(t, peak, 1500*n)
	expect.Between(t, footprint.LiveHeap()-before, 12*n, 120*n)
	expect.Equal(t, hero.log, []string{"+Pet", "+Rock", "-Rock"})
	expect.Equal(t, []int{len(s.Physics().Touching()), len(s.Physics().Exited())}, []int{1, 0})
	runtime.KeepAlive(s)
}

type meetings struct {
	facade.MonoBehaviour
	log []string
}

func (m *meetings) OnCollisionEnter(other *facade.GameObject) {
	m.log = append(m.log, "+"+other.GetName())
}
func (m *meetings) OnCollisionExit(other *facade.GameObject) {
	m.log = append(m.log, "-"+other.GetName())
}

type belonging struct{ Owner ecs.Entity }

func TestARelationWorksInPrefabsAndSceneFiles(t *testing.T) {
	newScene := func() (*facade.Scene, *ecs.Relation) {
		scene := facade.NewScene(facade.WithData[belonging]("Belonging"))
		return scene, ecs.NewRelation(scene.World(), func(b *belonging) ecs.Entity { return b.Owner }, ecs.DespawnSource)
	}
	prefab := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
		hero := s.NewGameObject("Hero")
		sword := s.NewGameObject("Sword")
		facade.Data[belonging](sword).Set(belonging{hero.Entity()})
		expect.NoError(t, sword.GetTransform().SetParent(hero.GetTransform()))
		return hero
	})
	first, _ := newScene()
	first.NewGameObject("Bystander")
	first.Instantiate(prefab, facade.Placement{})
	expect.NoError(t, first.Find("Sword").GetTransform().SetParent(nil))
	var file bytes.Buffer
	expect.NoError(t, first.Save(&file))

	second, owners := newScene()
	second.NewGameObject("Earlier")
	expect.NoError(t, second.Load(&file))
	sword := second.Find("Sword")
	expect.Equal(t, owners.AppendSources(nil, second.Find("Hero").Entity()), []ecs.Entity{sword.Entity()})
	second.Find("Hero").Destroy()
	second.Step(frame)
	expect.Equal(t, []any{sword.IsDestroyed(), second.World().Len()}, []any{true, 2})
}
