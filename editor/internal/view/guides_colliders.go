package view

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
)

var (
	colliderColor = mgl32.Vec3{0.45, 0.9, 0.45}
	triggerColor  = mgl32.Vec3{0.95, 0.5, 0.9}
)

func (v *View) drawShapeCollider(p *pen, e ecs.Entity) {
	if c := ecs.Read[physics.Collider](v.game.World()).Of(e); c == nil || c.Shape == physics.ShapeMesh {
		return
	}
	p.opacity = 0.85
	v.game.Physics().ColliderLines(e, v.camera.pivot, p.colliderLine)
}

// drawTriangleCollider draws fainter lines, as they lie close together, and an edge that two triangles share only once.
func (v *View) drawTriangleCollider(p *pen, e ecs.Entity) {
	w := v.game.World()
	if c := ecs.Read[physics.Collider](w).Of(e); (c == nil || c.Shape != physics.ShapeMesh) && !ecs.Has[physics.Terrain](w, e) {
		return
	}
	p.opacity = 0.35
	drawn := map[[2]mgl32.Vec3]bool{}
	v.game.Physics().ColliderLines(e, v.camera.pivot, func(from, to mgl32.Vec3, kind physics.DebugKind) {
		if !drawn[[2]mgl32.Vec3{to, from}] {
			drawn[[2]mgl32.Vec3{from, to}] = true
			p.colliderLine(from, to, kind)
		}
	})
}

func (p *pen) colliderLine(from, to mgl32.Vec3, kind physics.DebugKind) {
	p.color = colliderColor
	if kind == physics.DebugTrigger {
		p.color = triggerColor
	}
	p.line(from, to)
}
