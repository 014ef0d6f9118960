package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
)

// pen collects lines of the world.
type pen struct {
	ends    []render.LineEnd
	color   mgl32.Vec3
	opacity float32
}

func (p *pen) clear() { p.ends = p.ends[:0] }

func (p *pen) count() int { return len(p.ends) / 2 }

func (p *pen) line(from, to mgl32.Vec3) {
	p.ends = append(p.ends,
		render.LineEnd{Position: from, Color: p.color, Transparency: 1 - p.opacity},
		render.LineEnd{Position: to, Color: p.color, Transparency: 1 - p.opacity})
}

// circle takes two radii that are square to each other.
func (p *pen) circle(center, first, second mgl32.Vec3) {
	const segments = 48
	for i := range segments {
		p.line(onCircle(center, first, second, float64(i)/segments), onCircle(center, first, second, float64(i+1)/segments))
	}
}

func onCircle(center, first, second mgl32.Vec3, turns float64) mgl32.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return center.Add(first.Mul(float32(cos))).Add(second.Mul(float32(sin)))
}

// basisOf returns an entity's position in the world, and its directions there.
func (v *View) basisOf(e ecs.Entity) (position, right, up, forward mgl32.Vec3) {
	pose := v.tree.WorldPose(e)
	return pose.Position, pose.Rotation.Rotate(axes[0]), pose.Rotation.Rotate(axes[1]), pose.Rotation.Rotate(axes[2]).Mul(-1)
}

// drawLight draws the range of a point light, the cone of a spot light, or the rays of a directional one.
func (v *View) drawLight(p *pen, e ecs.Entity) {
	found := ecs.Read[render.Light](v.game.World()).Of(e)
	if found == nil {
		return
	}
	light := found.WithDefaults()
	p.color = lightColor(&light)
	p.opacity = 0.6
	position, right, up, forward := v.basisOf(e)
	switch light.Type {
	case render.Point:
		for axis := range 3 {
			p.circle(position, axes[axis].Mul(light.Range), axes[(axis+1)%3].Mul(light.Range))
		}
	case render.Spot:
		sin, cos := math.Sincos(float64(light.Angle) / 2)
		center := position.Add(forward.Mul(light.Range * float32(cos)))
		right = right.Mul(light.Range * float32(sin))
		up = up.Mul(light.Range * float32(sin))
		p.circle(center, right, up)
		for i := range 4 {
			p.line(position, onCircle(center, right, up, float64(i)/4))
		}
	case render.Directional:
		const (
			radius = 0.4 // metres
			length = 2.5
			rays   = 8
		)
		p.circle(position, right.Mul(radius), up.Mul(radius))
		for i := range rays {
			from := onCircle(position, right.Mul(radius), up.Mul(radius), float64(i)/rays)
			p.line(from, from.Add(forward.Mul(length)))
		}
	}
}

// drawCamera draws the start of what a camera sees, on a screen of 16 by 9.
func (v *View) drawCamera(p *pen, e ecs.Entity) {
	const (
		length = 2 // metres
		aspect = 16.0 / 9
	)
	found := ecs.Read[render.Camera](v.game.World()).Of(e)
	if found == nil {
		return
	}
	camera := found.WithDefaults()
	nearHalf := camera.OrthographicHeight / 2
	farHalf := nearHalf
	if farHalf == 0 {
		farHalf = length * float32(math.Tan(float64(camera.FieldOfView)/2))
	}

	p.color = neutralColor.Vec3()
	p.opacity = 0.7
	position, right, up, forward := v.basisOf(e)
	corner := func(i int, depth, half float32) mgl32.Vec3 {
		sign := [4][2]float32{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}[i%4]
		return position.Add(forward.Mul(depth)).Add(right.Mul(sign[0] * half * aspect)).Add(up.Mul(sign[1] * half))
	}
	for i := range 4 {
		p.line(corner(i, 0, nearHalf), corner(i, length, farHalf))
		p.line(corner(i, 0, nearHalf), corner(i+1, 0, nearHalf))
		p.line(corner(i, length, farHalf), corner(i+1, length, farHalf))
	}
}
