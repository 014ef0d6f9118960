package view

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

const solid = `"components": {"MeshRenderer": {"Mesh": {"primitive": "Cube"}}, "Collider": {"Shape": "Box", "Size": [1, 1, 1]}}`

// lineBounds returns the box around the lines that the game's world is drawn with.
func (d *desk) lineBounds() (b bounds) {
	d.frame()
	for _, end := range render.ToolViewOf(d.game.World()).Lines {
		b.add(asset.Box{Center: end.Position})
	}
	return b
}

func movedTo(position mgl32.Vec3) transform.Pose {
	pose := transform.IdentityPose()
	pose.Position = position
	return pose
}

func TestCollidersAndLightsFollowEditsAndDrags(t *testing.T) {
	d := newDesk(t, floor+`, {"name": "Box", `+solid+`},
		{"name": "Lamp", "position": [0, 3, 0], "components": {"Light": {"Type": "Point", "Range": 2}}}`)
	expect.Greater(t, d.lineBounds().most[0], 50)
	d.SetShown(0)
	expect.Equal(t, d.lineBounds().any, false)

	d.SetShown(Colliders)
	d.expectNear(d.lineBounds().most, mgl32.Vec3{0.5, 0.5, 0.5}, 1e-5)
	expect.NoError(t, d.doc.SetPose("Box", movedTo(mgl32.Vec3{0, 0, 3})))
	d.expectNear(d.lineBounds().least, mgl32.Vec3{-0.5, -0.5, 2.5}, 1e-5)
	g := d.choose("Box")
	grip := g.out(axes[0], 60)
	d.pull(input.MouseLeft, d.pixelOf(grip), d.pixelOf(grip.Add(mgl32.Vec3{2, 0, 0})))
	d.expectNear(d.lineBounds().least, mgl32.Vec3{1.5, -0.5, 2.5}, 1e-5)
	d.release(input.MouseLeft)

	d.SetShown(Lights)
	d.expectNear(d.lineBounds().most, mgl32.Vec3{2, 5, 2}, 1e-5)
	d.SetShown(0)
	d.choose("Lamp")
	d.expectNear(d.lineBounds().least, mgl32.Vec3{-2, 1, -2}, 1e-5)
}

func TestTheNavigationMeshFollowsEditsAndLeavesNoStaleBake(t *testing.T) {
	d := newDesk(t, `{"name": "Ground", "scale": [6, 1, 6], `+solid+`}, {"name": "Ways", "components": {"NavMesh": {"Size": [30, 6, 30]}}}`)
	d.SetShown(NavMesh)
	expect.Between(t, d.lineBounds().most[0], 2, 3)
	pose := movedTo(mgl32.Vec3{5, 0, 0})
	pose.Scale = mgl32.Vec3{6, 1, 6}
	expect.NoError(t, d.doc.SetPose("Ground", pose))
	expect.Between(t, d.lineBounds().most[0], 7, 8)

	d.SetShown(0)
	expect.NoError(t, d.doc.Undo())
	expect.Equal(t, d.lineBounds().any, false)
	expect.Equal(t, d.game.Find("Ways").GetNavMesh().IsWalkable(mgl32.Vec3{0, 0.5, 0}), true)
}

func TestLookingAndSelectingLeaveTheGameAsItIs(t *testing.T) {
	d := newDesk(t, floor+`, {"name": "Box", `+solid+`}, {"name": "Eye", "position": [0, 1, 9], "components": {"Camera": {}}}`)
	builder := render.NewBuilder(d.game.World())
	overlay := render.NewBuilder(d.ui.World())
	expect.NotEqual(t, builder.Build(80, 60, render.Quality{}).Views[0].Eye, mgl32.Vec3{0, 1, 9})
	hash := d.game.World().Hash()
	d.SetShown(Colliders | Lights | NavMesh | Grid)
	d.tap(d.pixelOf(mgl32.Vec3{0, 0.5, 0}))
	d.expectSelection("Box")
	expect.Equal(t, d.game.World().Hash(), hash)
	expect.Equal(t, overlay.Build(1280, 720, render.Quality{}).Views[0].Viewport, testArea)

	d.SetPlaying(true)
	d.tap(mgl32.Vec2{205, 45})
	d.expectSelection("Box")
	expect.Equal(t, builder.Build(80, 60, render.Quality{}).Views[0].Eye, mgl32.Vec3{0, 1, 9})
	expect.Equal(t, len(overlay.Build(1280, 720, render.Quality{}).Views), 0)

	expect.NoError(t, d.doc.Rebuild())
	d.SetPlaying(false)
	d.frame()
	expect.Equal(t, render.ToolViewOf(d.game.World()).Outlined, []ecs.Entity{d.game.Find("Box").Entity()})
	expect.Equal(t, len(overlay.Build(1280, 720, render.Quality{}).Views), 1)
}

// crowd returns a square of objects, of which every tenth draws nothing.
func crowd(count int) string {
	var objects strings.Builder
	for i := range count {
		components := solid
		if i%10 == 9 {
			components = `"components": {"Light": {"Type": "Point"}}`
		}
		fmt.Fprintf(&objects, `{"name": "O%d", "position": [%d, 0, %d], %s},`+"\n", i, i%141*2, i/141*2, components)
	}
	return objects.String()
}

func TestAStillFrameAllocatesNothingAndLinesAreBounded(t *testing.T) {
	d := newDesk(t, crowd(5000))
	d.SetShown(Colliders | Grid)
	for _, tool := range []Tool{Move, Rotate, Scale} {
		d.SetTool(tool)
		g := d.choose("O1", "O2500")
		d.point(d.pixelOf(g.out(axes[1], ringRadius)))
		expect.NoAllocations(t, 5, d.frame)
	}
	expect.Between(t, d.guides.others.count(), maxShapeLines, maxShapeLines+12)
	expect.Equal(t, len(d.markers.shown), maxMarkers)
}

func TestAMeshColliderHasEachEdgeOnceAndFollowsItsMesh(t *testing.T) {
	d := newDesk(t, `{"name": "Rock", "components": {"Collider": {"Shape": "Mesh", "Mesh": {"primitive": "Cube"}}}}`)
	d.SetShown(Colliders)
	d.frame()
	expect.Equal(t, len(d.toolView.Lines)/2, 12+6) // Each face has a diagonal.

	// This is what reloading a model does.
	ecs.Set(d.game.World(), d.game.Find("Rock").Entity(), physics.Mesh(asset.Plane()))
	d.frame()
	expect.Equal(t, len(d.toolView.Lines)/2, 4+1)
}

func TestAMissingNavigationMeshIsReportedOnce(t *testing.T) {
	d := newDesk(t, floor)
	d.SetShown(NavMesh)
	d.frame()
	expect.NoError(t, d.doc.Rename("Floor", "Ground"))
	d.frame()
	expect.Equal(t, len(d.reported), 1)
	expect.Error(t, d.reported[0], "add a NavMesh")
}
