package render

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

var cube = MeshRenderer{Mesh: asset.Cube()}

func stage() (*ecs.World, *Builder) {
	w := ecs.NewWorld()
	w.Spawn(Camera{Far: 100})
	return w, NewBuilder(w)
}

func ahead(metres float32) transform.Position { return transform.Position{0, 0, -metres} }

// distances lists how far ahead each batch's instances are.
func distances(list *DrawList) string {
	if len(list.Views) == 0 {
		return "[]"
	}
	return distancesIn(list.Views[0].Blocks)
}

func distancesIn(blocks []*Block) string {
	var batches [][]float32
	for _, block := range blocks {
		for _, batch := range block.Batches {
			var ahead []float32
			for _, instance := range block.Instances[batch.First:][:batch.Count] {
				ahead = append(ahead, -instance.Matrix[11])
			}
			batches = append(batches, ahead)
		}
	}
	return fmt.Sprint(batches)
}

func TestObjectsThatLookAlikeShareABatch(t *testing.T) {
	w, builder := stage()
	w.Spawn(ahead(1), cube)
	w.Spawn(ahead(2), MeshRenderer{Mesh: asset.Sphere()})
	w.Spawn(ahead(3), MeshRenderer{Mesh: asset.Cube(), Tint: mgl32.Vec4{1, 0, 0, 1}})
	w.Spawn(ahead(4), MeshRenderer{Mesh: asset.Cube(), Material: &asset.Material{}})
	w.Spawn(ahead(5), cube, transform.WorldMatrix{})
	w.Spawn(ahead(6), cube, transform.Scale{-1, 1, 1})
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[[1 3 5] [2] [4] [6]]")
}

func TestTranslucentObjectsComeLastFromFarToNear(t *testing.T) {
	w, builder := stage()
	w.Spawn(ahead(2), cube, Alpha(0.5))
	w.Spawn(ahead(9), cube, Alpha(0.5))
	w.Spawn(ahead(8), cube, Alpha(0.1))
	w.Spawn(ahead(5), MeshRenderer{Mesh: asset.Sphere()}, Alpha(0.5))
	w.Spawn(ahead(3), cube, Alpha(1))
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[[3] [9 8] [5] [2]]")
}

func TestWhatCannotBeSeenIsLeftOut(t *testing.T) {
	w, builder := stage()
	w.Spawn(ahead(-2), cube)
	w.Spawn(ahead(102), cube)
	w.Spawn(transform.Position{9, 0, -10}, cube)
	w.Spawn(transform.Position{0, -9, -10}, cube)
	w.Spawn(ahead(float32(math.NaN())), cube)
	w.Spawn(ahead(5), cube, ecs.Inactive{})
	w.Spawn(ahead(5), cube, Alpha(0))
	w.Spawn(ahead(5), MeshRenderer{})
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[]")
	expect.Equal(t, distances(builder.Build(128, 64, Quality{})), "[[10]]")
	expect.Equal(t, distances(builder.Build(128, 0, Quality{})), "[]")
}

func TestCullingNeverDropsAVisibleVertex(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		vector := func(reach int) (v mgl32.Vec3) {
			for i := range v {
				v[i] = float32(rapid.IntRange(-4*reach, 4*reach).Draw(t, "quarters")) / 4
			}
			return v
		}
		w := ecs.NewWorld()
		spawn := func(component any) ecs.Entity {
			return w.Spawn(component, transform.Position(vector(5)), transform.Rotation(spatial.AxisAngle(vector(1), 2)), transform.Scale(vector(3)))
		}
		spawn(Camera{Far: 12, OrthographicHeight: float32(5 * rapid.IntRange(0, 1).Draw(t, "orthographic"))})
		builder := NewBuilder(w)
		tree := transform.TreeOf(w)
		for range 30 {
			parent := spawn(Alpha(1))
			e := spawn(cube)
			expect.NoError(t, tree.SetParentLocal(e, parent))
			list := builder.Build(160, 90, Quality{})
			for _, v := range asset.Cube().Data().Positions {
				p := list.Views[0].ViewProjection.Mul4(tree.WorldMatrix(e).Mat4()).Mul4x1(v.Vec4(1))
				if max(mgl32.Abs(p[0]), mgl32.Abs(p[1]), mgl32.Abs(p[2])) < 0.9999*p[3] {
					expect.Equal(t, len(list.Views[0].Blocks), 1)
				}
			}
			w.Despawn(parent)
		}
	})
}

func TestCamerasDrawInOrderUnlessCovered(t *testing.T) {
	w := ecs.NewWorld()
	builder := NewBuilder(w)
	expect.Equal(t, len(builder.Build(8, 8, Quality{}).Views), 0)
	w.Spawn(Camera{}, ahead(1))
	w.Spawn(Camera{Priority: 9, Overlay: true}, ahead(2))
	w.Spawn(Camera{Priority: 5, Viewport: Viewport{0.5, 0, 0.5, 0.25}}, ahead(3))
	w.Spawn(Camera{Priority: 2}, ahead(4))
	w.Spawn(Camera{Priority: 3}, ahead(5), ecs.Inactive{})
	var views []string
	for _, view := range builder.Build(8, 8, Quality{}).Views {
		views = append(views, fmt.Sprint(-view.Eye[2], view.Viewport))
	}
	expect.Equal(t, views, []string{"4 (0,0)-(8,8)", "3 (4,0)-(8,2)", "2 (0,0)-(8,8)"})
}

func TestRaysAndProjectionAgreeWithWhatIsDrawn(t *testing.T) {
	for _, height := range []float32{0, 7} {
		w := ecs.NewWorld()
		camera := Camera{OrthographicHeight: height, Viewport: Viewport{0.5, 0.25, 0.5, 0.5}}
		pose := transform.Pose{Position: mgl32.Vec3{1, 2, 9}, Rotation: spatial.AxisAngle(white, 0.3)}
		point := mgl32.Vec3{0.5, 3, -1}
		w.Spawn(camera, transform.Position(pose.Position), transform.Rotation(pose.Rotation))
		drawn := mgl32.TransformCoordinate(point, NewBuilder(w).Build(400, 200, Quality{}).Views[0].ViewProjection)
		pixel, _ := camera.Project(pose, mgl32.Vec2{400, 200}, point)
		expect.Near(t, pixel[:], []float32{300 + 100*drawn[0], 100 - 50*drawn[1]}, 1e-3)
		origin, direction := camera.Ray(pose, mgl32.Vec2{400, 200}, pixel)
		expect.Near(t, direction[:], new(point.Sub(origin).Normalize())[:], 1e-5)
	}
}

func TestLightsPastTheLimitsAreTheDimmestAndFurthest(t *testing.T) {
	w, builder := stage()
	for i := range MaxDirectionalLights + 2 {
		w.Spawn(Light{Color: white, Intensity: float32(i), Shadows: i == 3})
	}
	for i := range 2 * MaxLocalLights {
		w.Spawn(Light{Type: Point, Color: white, Intensity: 1, Range: 0.5}, ahead(float32(50-i)))
	}
	view := builder.Build(8, 8, Quality{}).Views[0]
	expect.Equal(t, []float32{view.Directional[0].Intensity, view.Directional[MaxDirectionalLights-1].Intensity}, []float32{3, 2})
	expect.Equal(t, []float32{view.Local[0].Position[2], view.Local[MaxLocalLights-1].Position[2]}, []float32{0, 1 - MaxLocalLights})
}

func TestShadowsComeFromWhatIsOutOfViewTowardsTheLight(t *testing.T) {
	w, builder := stage()
	w.Spawn(Light{Color: white, Intensity: 1, Shadows: true})
	w.Spawn(ahead(5), cube)
	w.Spawn(ahead(-500), cube)
	w.Spawn(ahead(500), cube)
	w.Spawn(ahead(6), MeshRenderer{Mesh: asset.Cube(), NoShadow: true})
	w.Spawn(ahead(7), cube, Alpha(0.2))
	expect.Equal(t, distancesIn(builder.Build(8, 8, Quality{Cascades: 1}).Views[0].Cascades[0].Blocks), "[[5 -500]]")
	expect.Equal(t, len(builder.Build(8, 8, Quality{NoShadows: true}).Views[0].Cascades), 0)
}

func TestAnimatedModelIsCulledByWhereItIsNow(t *testing.T) {
	w, builder := stage()
	animator := animation.NewAnimator(armModel())
	expect.NoError(t, animator.Play(animation.Motion{Clip: "Attack"}))
	e := w.Spawn(transform.Position{-8, 0, -4}, animator)
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[]")
	ecs.Get[animation.Animator](w, e).SetTime(0.5)
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[[4] [4]]")
	badge, _ := armModel().FindNode("Badge")
	ecs.Set(w, e, ModelRenderer{Hidden: []int{badge}})
	expect.Equal(t, distances(builder.Build(64, 64, Quality{})), "[[4]]")
}

func TestDebugLinesLastTheirTimeAndDoNotPileUp(t *testing.T) {
	engine := systems.NewEngine()
	w := engine.World()
	w.Spawn(Camera{})
	builder := NewBuilder(w)
	debug := DebugOf(w)
	hash := engine.Hash()
	debug.Box(white, white, mgl32.Quat{}, Pen{Duration: time.Second})
	expect.Equal(t, engine.Hash(), hash)
	engine.Add(systems.Update, ecs.System{Name: "trace", Run: func(*ecs.Context) { debug.Line(white, mgl32.Vec3{}, Pen{}) }})
	for _, lines := range []int{13, 1} {
		engine.Advance(900 * time.Millisecond)
		expect.Equal(t, len(builder.Build(8, 8, Quality{}).Lines), 2*lines)
	}
}

func TestSteadyBuildAllocatesNothing(t *testing.T) {
	w, builder := stage()
	w.Spawn(Light{Color: white, Intensity: 1, Shadows: true})
	actor := w.SpawnN(50, ahead(5), animation.NewAnimator(armModel()))[0]
	w.SpawnN(50, ahead(5), ModelRenderer{Model: armModel()})
	w.SpawnN(500, ahead(5), cube, transform.WorldMatrix{})
	w.SpawnN(500, ahead(5), cube, Alpha(0.5))
	positions := ecs.Write[transform.Position](w)
	everything := w.Query(positions)
	frame := func() {
		ecs.Get[animation.Animator](w, actor).SetTime(0)
		for table := range everything.Tables() {
			positions.In(table)
		}
		builder.Build(64, 64, Quality{})
	}
	frame()
	expect.NoAllocations(t, 10, frame)
}

func TestMovingBodyAndWhatItCarriesAreDrawnBetweenSteps(t *testing.T) {
	engine := systems.NewEngine()
	w := engine.World()
	w.Spawn(Camera{})
	body := physics.NewBody()
	body.UseGravity = false
	body.Velocity = mgl32.Vec3{0, 0, -50}
	carrier := w.Spawn(ahead(10), cube, body)
	expect.NoError(t, transform.TreeOf(w).SetParentLocal(w.Spawn(ahead(20), cube), carrier))
	engine.Step(2*systems.DefaultFixedStep + systems.DefaultFixedStep/2)
	expect.Equal(t, distances(NewBuilder(w).Build(64, 64, Quality{})), "[[31.5 11.5]]")
}

func TestTranslucentObjectsAtOneDepthKeepTheirOrder(t *testing.T) {
	w, builder := stage()
	unrelated := w.Spawn(ahead(-9), cube, Alpha(0.5))
	w.Spawn(ahead(5), cube, Alpha(0.25))
	w.Spawn(ahead(5), cube, Alpha(0.75))
	w.Despawn(unrelated)
	drawn := builder.Build(64, 64, Quality{}).Views[0].Blocks[0].Instances
	expect.Equal(t, []float32{drawn[0].Tint[3], drawn[1].Tint[3]}, []float32{0.25, 0.75})
}

func TestTheFarthestFarPlaneStillProjects(t *testing.T) {
	camera := Camera{Far: math.MaxFloat32}.WithDefaults()
	clip := camera.projection(1).Mul4x1(mgl32.Vec4{0, 0, -5, 1})
	expect.Near(t, []float32{clip[2] / clip[3]}, []float32{0.96}, 1e-4)
}

func TestDrawingGivesNoPhysicsToAnEngineWithoutIt(t *testing.T) {
	engine := systems.NewEngine(systems.WithoutPlugins("physics"))
	w := engine.World()
	w.Spawn(Camera{})
	w.Spawn(ahead(5), cube)
	NewBuilder(w).Build(64, 64, Quality{})
	expect.Same(t, ecs.Resource[physics.Space](w), nil)
}

func TestShaderTimeMovesOnAfterDays(t *testing.T) {
	engine := systems.NewEngine(systems.WithFixedStep(time.Hour))
	engine.World().Spawn(Camera{Far: 100})
	engine.Clock().SetTimeScale(100)
	for engine.Clock().Elapsed() < 4*24*time.Hour {
		engine.Step(time.Second / 4)
	}
	engine.Clock().SetTimeScale(1)

	builder := NewBuilder(engine.World())
	before := builder.Build(64, 64, Quality{}).Time
	engine.Step(10 * time.Millisecond)
	expect.Between(t, builder.Build(64, 64, Quality{}).Time-before, 0.0095, 0.0105)
}
