package render

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/wire"
)

// Version 1 scene files may hold some values that Check refuses. Each migrate method here turns those into
// values that pass and that are drawn the same, or as nearly so as can be.

// Describe implements component.Described.
func (Camera) Describe() component.Description {
	full := Camera{}.WithDefaults()
	return component.Description{
		Name:    "Camera",
		Default: Camera{},
		Migrate: func(value any) { value.(*Camera).migrate() },
		Hints: []component.Hint{
			{Field: "FieldOfView", Max: 3.14, Unit: "rad", Fallback: full.FieldOfView},
			{Field: "OrthographicHeight", Max: math.Inf(1), Unit: "m"},
			{Field: "Near", Unit: "m", Fallback: full.Near},
			{Field: "Far", Unit: "m", Fallback: full.Far},
			{Field: "Viewport", Fallback: full.Viewport},
		},
	}
}

// Check returns an error that names the first field that is out of range.
func (c *Camera) Check() error {
	full := c.WithDefaults()
	switch {
	case !(full.FieldOfView > 0 && full.FieldOfView < math.Pi):
		return fmt.Errorf("the FieldOfView is %v; give radians, between 0 and pi; mgl32.DegToRad converts", full.FieldOfView)
	case !(full.Near > 0 && full.Near < full.Far && isFinite(full.Far)):
		return fmt.Errorf("the Near and Far are %v and %v; give finite distances with 0 < near < far", full.Near, full.Far)
	case !isFiniteAmount(full.OrthographicHeight):
		return fmt.Errorf("the OrthographicHeight is %v; give a finite distance, or 0 for perspective", full.OrthographicHeight)
	case !full.Viewport.isOnScreen():
		return fmt.Errorf("the Viewport is %v; give shares of the screen, from 0 to 1, that stay on it", full.Viewport)
	}
	return c.checkTarget()
}

func (c *Camera) checkTarget() error {
	if c.Target != nil && c.Target.Canvas() == nil {
		return errors.New("the Target is an ordinary texture; make one with asset.NewRenderTexture")
	}
	return nil
}

func (v Viewport) isOnScreen() bool {
	const edge = 1 + 1e-4 // Shares that should add up to 1 may be rounded upward.
	return min(v.Left, v.Top, v.Width, v.Height) >= 0 && max(v.Left+v.Width, v.Top+v.Height) <= edge
}

// clipped returns the part of the viewport that is on the screen, and is never the zero Viewport.
func (v Viewport) clipped() Viewport {
	left := mgl32.Clamp(v.Left, 0, 1)
	top := mgl32.Clamp(v.Top, 0, 1)
	right := mgl32.Clamp(v.Left+v.Width, 0, 1)
	bottom := mgl32.Clamp(v.Top+v.Height, 0, 1)
	if !isFinite(v.Left+v.Width, v.Top+v.Height) || right <= left || bottom <= top {
		return Viewport{Left: 1, Top: 1}
	}
	return Viewport{Left: left, Top: top, Width: right - left, Height: bottom - top}
}

func (c *Camera) migrate() {
	if c.OrthographicHeight < 0 && isFinite(c.OrthographicHeight) {
		c.OrthographicHeight = 0
	}
	if !c.Viewport.isOnScreen() {
		c.Viewport = c.Viewport.clipped()
	}
}

// fullTurn is the widest cone of a spot light.
const fullTurn = 2 * math.Pi

// Describe implements component.Described.
func (Light) Describe() component.Description {
	full := Light{}.WithDefaults()
	return component.Description{
		Name:    "Light",
		Default: Light{Color: mgl32.Vec3{1, 1, 1}, Intensity: 1},
		Migrate: func(value any) { value.(*Light).migrate() },
		Hints: []component.Hint{
			{Field: "Type", Enum: []string{"Directional", "Point", "Spot"}},
			{Field: "Color", Color: true},
			{Field: "Intensity", Max: math.Inf(1)},
			{Field: "Range", Max: math.Inf(1), Unit: "m", Fallback: full.Range},
			{Field: "Angle", Max: fullTurn, Unit: "rad", Fallback: full.Angle},
			{Field: "ShadowDistance", Max: math.Inf(1), Unit: "m", Fallback: full.ShadowDistance},
		},
	}
}

// Check returns an error that names the first field that is out of range.
func (l *Light) Check() error {
	switch {
	case l.Type > Spot:
		return fmt.Errorf("the Type is %d; use a constant such as render.Point", l.Type)
	case !spatial.Finite(l.Color[0], l.Color[1], l.Color[2]):
		return fmt.Errorf("the Color is %v; %s", l.Color, giveColor)
	case !isFiniteAmount(l.Intensity):
		return fmt.Errorf("the Intensity is %v; give a finite intensity of 0 or more", l.Intensity)
	case !isFiniteAmount(l.Range):
		return fmt.Errorf("the Range is %v; give a finite distance above 0", l.Range)
	case !(l.Angle >= 0 && l.Angle <= fullTurn):
		return fmt.Errorf("the Angle is %v; give radians, above 0 and at most 2 pi; mgl32.DegToRad converts", l.Angle)
	case !isFiniteAmount(l.ShadowDistance):
		return fmt.Errorf("the ShadowDistance is %v; give a finite distance above 0", l.ShadowDistance)
	}
	return nil
}

func (l *Light) migrate() {
	if l.Angle > fullTurn && isFinite(l.Angle) {
		// The cone's edge is drawn by the cosine of half the angle, which this keeps. An angle of 0 would mean the default.
		halfAngle := math.Acos(math.Cos(float64(l.Angle) / 2))
		l.Angle = max(float32(2*halfAngle), 1e-6)
	}
}

// Describe implements component.Described.
func (MeshRenderer) Describe() component.Description {
	return component.Description{
		Name:    "MeshRenderer",
		Default: MeshRenderer{},
		Migrate: func(value any) { value.(*MeshRenderer).migrate() },
		Hints: []component.Hint{
			{Field: "Tint", Color: true, Fallback: noTint},
		},
	}
}

// Check returns an error unless the Tint is finite.
func (r *MeshRenderer) Check() error { return checkTint(&r.Tint) }

func (r *MeshRenderer) migrate() {
	makeFinite(r.Tint[:])
}

// Describe implements component.Described.
func (Billboard) Describe() component.Description {
	return component.Description{
		Name:    "Billboard",
		Default: Billboard{},
		Migrate: func(value any) { value.(*Billboard).migrate() },
		Hints: []component.Hint{
			{Field: "Size", Unit: "m", Initial: mgl32.Vec2{1, 1}},
			{Field: "Tint", Color: true, Fallback: noTint},
		},
	}
}

// Check returns an error that names the first field that is out of range.
func (b *Billboard) Check() error {
	if !isFiniteAmount(b.Size[0]) || !isFiniteAmount(b.Size[1]) {
		return fmt.Errorf("the Size is %v; give finite lengths of 0 or more", b.Size)
	}
	return checkTint(&b.Tint)
}

func (b *Billboard) migrate() {
	makeFinite(b.Tint[:])
	makeFinite(b.Size[:])
	b.Size = mgl32.Vec2{mgl32.Abs(b.Size[0]), mgl32.Abs(b.Size[1])}
}

// Describe implements component.Described.
func (Alpha) Describe() component.Description {
	return component.Description{
		Name:    "Alpha",
		Default: Alpha(1),
		Hints: []component.Hint{
			{Max: 1},
		},
	}
}

// Check returns an error if the opacity is NaN.
func (a *Alpha) Check() error {
	if math.IsNaN(float64(*a)) {
		return errors.New("it is out of range; give an opacity from 0 to 1")
	}
	return nil
}

// noTint is what the zero Tint counts as.
var noTint = mgl32.Vec4{1, 1, 1, 1}

const giveColor = "give red, green and blue from 0 to 1"

func checkTint(tint *mgl32.Vec4) error {
	if !spatial.Finite(tint[0], tint[1], tint[2]) || tint[3]-tint[3] != 0 {
		return fmt.Errorf("the Tint is %v; %s", *tint, giveColor)
	}
	return nil
}

func isFinite(numbers ...float32) bool {
	for _, n := range numbers {
		if n-n != 0 {
			return false
		}
	}
	return true
}

func isFiniteAmount(n float32) bool { return n >= 0 && n <= math.MaxFloat32 }

// makeFinite turns NaN and infinity into 0.
func makeFinite(numbers []float32) {
	for i, n := range numbers {
		if !isFinite(n) {
			numbers[i] = 0
		}
	}
}

// No plugin lists these, and a state may bring them to an engine that has yet to draw.
func init() {
	wire.Know(Camera{}, Light{}, MeshRenderer{}, ModelRenderer{}, Billboard{}, LODGroup{}, ScreenPass{}, Alpha(0), Emissive{}, Outline{}, Environment{})
}
