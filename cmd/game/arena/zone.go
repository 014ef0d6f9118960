package arena

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

// stage is one closing of the zone, which is a circle about the ruins. It shrinks to radius between two times, in seconds.
type stage struct{ from, to, radius float32 }

var stages = []stage{
	{radius: 56},
	{from: 55, to: 90, radius: 38},
	{from: 120, to: 150, radius: 27},
	{from: 180, to: 220, radius: 15},
	{from: 300, to: 360, radius: 5},
}

// zoneDamage is the health that each second outside the zone costs.
const zoneDamage = 14

// zoneAt returns the radius at a time, and the stage that is running or next.
func zoneAt(time float32) (radius float32, coming stage) {
	radius = stages[0].radius
	for _, coming = range stages[1:] {
		if time < coming.to {
			elapsed := max(time-coming.from, 0)
			return radius + (coming.radius-radius)*elapsed/(coming.to-coming.from), coming
		}
		radius = coming.radius
	}
	return radius, coming
}

func (m *Match) closeZone(before float32) {
	radius, coming := zoneAt(m.Time)
	if radius != m.wall.GetLocalScale()[0] {
		m.wall.SetLocalScale(vec{radius, 1, radius})
	}
	if before < coming.from && m.Time >= coming.from {
		m.hud.announce("The zone is closing")
		m.Scene().PlaySound(sound("alarm"), 0.6)
	}
	newSecond := int(before) != int(m.Time)
	if newSecond && groundDistance(positionOf(m.Hero.GetGameObject()), vec{}) > radius {
		m.hud.announce("Get back inside the zone")
		m.Hero.hurt(zoneDamage)
	}
}

// wallMesh is an open ring of radius 1 that fades as it rises.
var wallMesh = sync.OnceValue(func() *asset.Mesh {
	const sides = 96
	var data asset.MeshData
	for i := range uint32(sides) {
		at := fromPolar(2*math.Pi*float32(i)/sides, 1)
		next := 2 * ((i + 1) % sides)
		data.Positions = append(data.Positions, at.Sub(up.Mul(1.5)), at.Add(up.Mul(3)))
		data.Colors = append(data.Colors, mgl32.Vec4{1, 1, 1, 1}, mgl32.Vec4{1, 1, 1, 0})
		data.Indices = append(data.Indices, 2*i, next, 2*i+1, 2*i+1, next, next+1)
	}
	return must(asset.NewMesh(data))
})

var wallMaterial = &asset.Material{
	Color: vec{1, 0.15, 0.35}, Unlit: true, DoubleSided: true, AlphaMode: asset.Blend,
	Shader: &asset.Shader{
		Name:    "zone",
		Surface: "void changeSurface(inout Surface s) { s.alpha *= 0.8 + 0.2 * sin(5.0 * s.position.y - 4.0 * time); }",
	},
}

func addWall(s *facade.Scene) *facade.Transform {
	wall := markUnsaved(s.NewGameObject("Zone", facade.NewMeshRenderer(wallMesh(), wallMaterial)))
	wall.GetMeshRenderer().SetCastShadows(false)
	wall.GetTransform().SetScale(vec{stages[0].radius, 1, stages[0].radius})
	return wall.GetTransform()
}
