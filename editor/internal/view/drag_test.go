package view

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

const boxes = floor + `,
	{"name": "Box", "position": [0.2, 0.3, 0], ` + cube + `},
	{"name": "Lid", "parent": "Box", "position": [0, 1, 0], ` + cube + `},
	{"name": "Shelf", "position": [0, 0, -5], "degrees": [0, 90, 0], "scale": [2, 2, 2]},
	{"name": "Jar", "parent": "Shelf", "position": [1, 0, 0], ` + cube + `},
	{"name": "Slanted", "position": [-5, 0, 5], "degrees": [0, 45, 0], ` + cube + `}`

func (d *desk) dragBy(from, offset mgl32.Vec3) { d.dragBetween(from, from.Add(offset)) }

func TestAnAxisMovesTheSelectionToTheGridInOneUndoStep(t *testing.T) {
	d := newDesk(t, boxes)
	text := string(d.doc.Text())
	g := d.choose("Jar", "Lid", "Box")
	grip := g.out(axes[0], 60)
	d.point(d.pixelOf(grip))
	expect.Equal(t, d.hovered, handle{kind: axisHandle, axis: 0})

	d.pull(input.MouseLeft, d.pixelOf(grip), d.pixelOf(grip.Add(mgl32.Vec3{3.7, 0, 0})))
	expect.Equal(t, d.transform("Box").GetPosition(), mgl32.Vec3{4, 0.3, 0})
	expect.Equal(t, string(d.doc.Text()), text)
	d.release(input.MouseLeft)
	expect.Mentions(t, string(d.doc.Text()), "[4, 0.3, 0]", "[1, 0, 1.9]", `"position": [0, 1, 0]`)
	d.expectNear(d.transform("Jar").GetPosition(), mgl32.Vec3{3.8, 0, -7}, 1e-5)
	d.expectSelection("Jar", "Lid", "Box")

	expect.NoError(t, d.doc.Undo())
	expect.Equal(t, string(d.doc.Text()), text)
	expect.Equal(t, d.transform("Box").GetPosition(), mgl32.Vec3{0.2, 0.3, 0})
	expect.Equal(t, d.doc.CanUndo(), false)
}

func TestPlanesLocalAxesAndControl(t *testing.T) {
	d := newDesk(t, boxes)
	g := d.choose("Box")
	d.dragBy(g.out(mgl32.Vec3{1, 0, 1}, 30), mgl32.Vec3{-2.1, 0, 4.2})
	expect.Equal(t, d.transform("Box").GetPosition(), mgl32.Vec3{-2, 0.3, 4})

	g = d.gizmo()
	d.press(input.KeyLeftControl)
	d.dragBy(g.out(axes[1], 60), mgl32.Vec3{0, 1.33, 0})
	d.release(input.KeyLeftControl)
	d.expectNear(d.transform("Box").GetPosition(), mgl32.Vec3{-2, 1.63, 4}, 1e-3)

	d.SetLocal(true)
	g = d.choose("Slanted")
	right := d.transform("Slanted").GetRight()
	d.dragBy(g.out(right, 60), right.Mul(2.1))
	d.expectNear(d.transform("Slanted").GetPosition(), mgl32.Vec3{-5, 0, 5}.Add(right.Mul(2)), 1e-4)
}

func TestTheMiddleMovesOverOtherSurfaces(t *testing.T) {
	d := newDesk(t, boxes)
	g := d.choose("Box")
	d.dragBetween(g.origin, mgl32.Vec3{2.1, 0, 2.9})
	expect.Equal(t, d.transform("Box").GetPosition(), mgl32.Vec3{2, 0, 3})
}

func TestEscapeAnEditOrPlayTakesADragBack(t *testing.T) {
	for _, interrupt := range []func(d *desk){
		func(d *desk) { d.press(input.KeyEscape) },
		func(d *desk) { expect.NoError(t, d.doc.Delete([]string{"Jar"})) },
		func(d *desk) { d.SetPlaying(true) },
	} {
		d := newDesk(t, boxes)
		g := d.choose("Jar", "Box")
		d.pull(input.MouseLeft, d.pixelOf(g.out(axes[0], 60)), d.pixelOf(g.out(axes[0], 200)))
		interrupt(d)
		version := d.doc.Version()
		d.point(middle)
		d.release(input.MouseLeft)
		expect.Equal(t, d.transform("Box").GetPosition(), mgl32.Vec3{0.2, 0.3, 0})
		expect.Equal(t, d.doc.Version(), version)
		expect.Equal(t, d.Busy(), false)
		expect.Equal(t, d.reported, nil)
	}
}

func TestADragThatEndsWhereItBeganIsNoEdit(t *testing.T) {
	d := newDesk(t, boxes)
	for tool, grip := range map[Tool]mgl32.Vec3{Move: {0, 60, 0}, Rotate: {0.6 * ringRadius, 0, 0.8 * ringRadius}, Scale: {0, 60, 0}} {
		d.SetTool(tool)
		g := d.choose("Jar", "Slanted")
		from := d.pixelOf(g.out(grip, 1))
		d.pull(input.MouseLeft, from, from.Add(mgl32.Vec2{50, -50}))
		expect.NotEqual(t, d.drag.objects[0].current, d.drag.objects[0].local)
		d.point(from)
		d.release(input.MouseLeft)
		expect.Equal(t, d.doc.CanUndo(), false)
	}
}

func TestARingTurnsTheSelectionAboutTheLastObject(t *testing.T) {
	d := newDesk(t, floor+`, {"name": "A", "position": [5, 0, 1], `+cube+`}, {"name": "B", "position": [1, 0, 1], `+cube+`}`)
	d.SetTool(Rotate)
	g := d.choose("A", "B")
	spoke := mgl32.Vec3{0.6, 0, 0.8}
	d.dragBetween(g.out(spoke, ringRadius), g.out(mgl32.QuatRotate(mgl32.DegToRad(94), axes[1]).Rotate(spoke), 120))
	expect.Equal(t, d.transform("A").GetPosition(), mgl32.Vec3{1, 0, -3})
	expect.Equal(t, d.transform("B").GetPosition(), mgl32.Vec3{1, 0, 1})
	d.expectNear(d.transform("A").GetLook(), mgl32.Vec3{-1, 0, 0}, 1e-6)
	expect.Equal(t, strings.Count(string(d.doc.Text()), "[0, 90, 0]"), 2)
}

func TestARingThatIsSeenFromItsEdgeRolls(t *testing.T) {
	d := newDesk(t, `{"name": "Box", `+cube+`}`)
	d.camera.pitch = 0
	d.SetTool(Rotate)
	d.choose("Box")
	from := middle.Add(mgl32.Vec2{10, 0})
	d.pull(input.MouseLeft, from, from.Add(mgl32.Vec2{ringRadius * math.Pi / 2, 0}))
	d.expectNear(d.transform("Box").GetLook(), mgl32.Vec3{-1, 0, 0}, 1e-6)
}

func TestScalingGoesInQuartersAndNeverToNothing(t *testing.T) {
	d := newDesk(t, boxes)
	d.SetTool(Scale)
	g := d.choose("Jar", "Box")
	d.dragBetween(g.out(axes[2], 60), g.out(axes[2], 60+0.55*axisLength))
	expect.Equal(t, d.transform("Box").GetLocalScale(), mgl32.Vec3{1, 1, 1.5})
	expect.Equal(t, d.transform("Jar").GetLocalScale(), mgl32.Vec3{1.5, 1, 1}) // Its X lies along the box's Z.
	d.expectNear(d.transform("Jar").GetPosition(), mgl32.Vec3{0, 0, -10.5}, 1e-5)

	from := d.pixelOf(g.origin)
	d.pull(input.MouseLeft, from, from.Add(mgl32.Vec2{axisLength, 0}))
	expect.Equal(t, d.transform("Box").GetLocalScale(), mgl32.Vec3{2, 2, 3})
	d.point(from.Sub(mgl32.Vec2{500, 0}))
	expect.Equal(t, d.transform("Box").GetLocalScale(), mgl32.Vec3{0.25, 0.25, 0.375})
}

func TestTheGizmoKeepsItsSizeOnTheScreen(t *testing.T) {
	d := newDesk(t, `{"name": "Box", `+cube+`}`)
	d.camera.pitch = 0
	d.choose("Box")
	for range 3 {
		d.point(middle.Sub(mgl32.Vec2{0, axisLength}))
		expect.Equal(t, d.hovered, handle{kind: axisHandle, axis: 1})
		d.point(middle.Sub(mgl32.Vec2{0, axisLength + 2*grabReach}))
		expect.Equal(t, d.hovered, handle{})
		d.in.Scroll(mgl32.Vec2{0, -15})
	}
}

func TestSurfaceIsWhatIsDrawnOrElseTheGround(t *testing.T) {
	d := newDesk(t, `{"name": "Tile", "position": [0, -0.45, 0], "scale": [12, 1, 12], `+cube+`},
		{"name": "Table", "position": [3, 0.3, 3], "scale": [2, 1, 2], `+cube+`}`)
	for point, want := range map[mgl32.Vec3]mgl32.Vec3{
		{-1.9, 0.05, 0.4}: {-2, 0, 0.5},
		{3.1, 0.8, 2.6}:   {3, 0.8, 2.5},
		{-8.1, 0, 1.1}:    {-8, 0, 1},
	} {
		expect.Equal(t, d.Surface(d.pixelOf(point)), want)
		d.SetSnapping(false)
		d.expectNear(d.Surface(d.pixelOf(point)), point, 1e-3)
		d.SetSnapping(true)
	}

	d.camera.pitch = 0.1
	d.camera.pivot = mgl32.Vec3{0, 50, 0}
	d.frame()
	expect.Equal(t, d.Surface(middle), d.camera.pivot)
}

func TestAChildOfAFlattenedParentStaysFinite(t *testing.T) {
	d := newDesk(t, floor+`, {"name": "Flat", "scale": [1, 0, 1]}, {"name": "Child", "parent": "Flat", `+cube+`}`)
	g := d.choose("Child")
	d.dragBy(g.out(mgl32.Vec3{1, 1, 0}, 30), mgl32.Vec3{2, 2, 0})
	expect.Equal(t, d.transform("Child").GetPosition(), mgl32.Vec3{2, 0, 0})
	expect.Equal(t, d.reported, nil)
}
