package soak

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/nav"
	"github.com/facet/facet/systems/physics"
)

// part is a kept proxy, and the value that tells its row from any other.
type part struct {
	kind  int
	proxy facade.Component
	value float32
}

type partKind struct {
	componentType facade.ComponentType
	make          func(*round) facade.Component
	get           func(facade.Component) float32
	set           func(facade.Component, float32)
	removeRow     func(*ecs.World, ecs.Entity)
}

func kindOf[Row any, P facade.Component](make func(*round) P, get func(P) float32, set func(P, float32)) partKind {
	return partKind{
		componentType: (*new(P)).GetType(),
		make:          func(r *round) facade.Component { return make(r) },
		get:           func(c facade.Component) float32 { return get(c.(P)) },
		set:           func(c facade.Component, value float32) { set(c.(P), value) },
		removeRow:     ecs.Remove[Row],
	}
}

// These are the indices of partKinds.
const (
	colliderPart = iota
	bodyPart
	lightPart
	rendererPart
	agentPart
	obstaclePart
	areaPart
	linkPart
	navMeshPart
)

var partKinds = [...]partKind{
	kindOf[physics.Collider](newCollider, (*facade.Collider).GetFriction, (*facade.Collider).SetFriction),
	kindOf[physics.Body](newBody, (*facade.Rigidbody).GetMass, (*facade.Rigidbody).SetMass),
	kindOf[render.Light](
		func(*round) *facade.Light { return facade.NewLight() }, (*facade.Light).GetIntensity, (*facade.Light).SetIntensity),
	kindOf[render.MeshRenderer](
		func(*round) *facade.MeshRenderer { return facade.NewMeshRenderer(asset.Cube(), nil) },
		func(m *facade.MeshRenderer) float32 { return m.GetColor()[0] },
		func(m *facade.MeshRenderer, red float32) { m.SetColor(mgl32.Vec3{red, 0, 0}) }),
	kindOf[nav.Agent](
		func(*round) *facade.NavAgent { return facade.NewNavAgent() }, (*facade.NavAgent).GetTurnSpeed, (*facade.NavAgent).SetTurnSpeed),
	kindOf[nav.Obstacle](
		func(r *round) *facade.NavObstacle { return facade.NewNavObstacle(mgl32.Vec3{1, 8, 1 + r.Float32()}) },
		func(o *facade.NavObstacle) float32 { return o.GetSize()[0] },
		func(o *facade.NavObstacle, width float32) { o.SetSize(mgl32.Vec3{width, 8, o.GetSize()[2]}) }),
	kindOf[nav.Area](
		func(r *round) *facade.NavArea { return facade.NewNavArea(mgl32.Vec3{1, 8, 3}, 1+9*r.Float32()) },
		func(a *facade.NavArea) float32 { return a.GetSize()[0] },
		func(a *facade.NavArea, width float32) { a.SetSize(mgl32.Vec3{width, 8, 3}) }),
	kindOf[nav.Link](
		func(r *round) *facade.NavLink { return facade.NewNavLink(mgl32.Vec3{}, r.vector(3)) },
		func(l *facade.NavLink) float32 { return l.GetStart()[0] },
		func(l *facade.NavLink, x float32) { l.SetStart(mgl32.Vec3{x, 0, 0}) }),
	kindOf[nav.Mesh](
		func(*round) *facade.NavMesh { return facade.NewNavMesh(groundSettings) },
		func(m *facade.NavMesh) float32 { return m.GetSettings().MaxSlope },
		func(m *facade.NavMesh, slope float32) {
			settings := m.GetSettings()
			settings.MaxSlope = slope
			m.SetSettings(settings)
		}),
}

func newCollider(r *round) *facade.Collider {
	choices := [...]*facade.Collider{
		facade.NewSphereCollider(0.8),
		facade.NewBoxCollider(r.scale()),
		facade.NewAABBCollider(r.scale()),
		facade.NewCapsuleCollider(0.4, 2),
		facade.NewCylinderCollider(0.6, 1),
	}
	c := choices[r.IntN(len(choices))]
	c.SetTrigger(r.oneIn(3))
	c.SetStatic(r.oneIn(8))
	return c
}

func newBody(r *round) *facade.Rigidbody {
	body := facade.NewRigidbody()
	body.SetKinematic(r.oneIn(3))
	body.SetUseGravity(r.oneIn(2))
	return body
}

// mark gives a proxy a random value, by which the model knows its row.
func (s *sandbox) mark(kind int, proxy facade.Component) part {
	p := part{kind: kind, proxy: proxy, value: 0.5 + s.Float32()/2}
	partKinds[kind].set(proxy, p.value)
	return p
}

func (s *sandbox) addPart(n *node) {
	s.addPartOf(n, colliderPart, colliderPart, bodyPart, lightPart, rendererPart)
}

func (s *sandbox) addPartOf(n *node, kinds ...int) {
	kind := oneOf(s.round, kinds...)
	s.attach(n, s.mark(kind, partKinds[kind].make(s.round)))
}

// anyKind favours the kinds that an object has.
func (s *sandbox) anyKind(n *node) int {
	kind := s.IntN(len(partKinds))
	if n.parts[kind].proxy == nil {
		kind = s.IntN(len(partKinds))
	}
	return kind
}

func (s *sandbox) attach(n *node, p part) {
	replaced := n.parts[p.kind]
	n.parts[p.kind] = p
	n.positionUnknown = n.positionUnknown || p.kind == bodyPart || p.kind == agentPart
	n.object.AddComponent(p.proxy)
	s.keepRemoved(replaced)
}

func (s *sandbox) removePart(n *node) {
	kind := s.anyKind(n)
	removed := n.parts[kind]
	n.parts[kind] = part{}
	n.object.RemoveComponent(removed.proxy)
	s.keepRemoved(removed)
}

func (s *sandbox) keepRemoved(p part) {
	if p.proxy != nil && len(s.removedParts) < 32 {
		s.removedParts = append(s.removedParts, p)
	}
}

func (s *sandbox) reusePart(n *node) {
	if len(s.removedParts) > 0 {
		p := take(s.round, &s.removedParts)
		s.must(p.proxy.GetGameObject() == nil, "a removed proxy has no object")
		same(s.round, "a removed proxy's value", partKinds[p.kind].get(p.proxy), p.value)
		s.attach(n, p)
	}
}

// removePartRow takes a row away as a system would, and gives the proxy that is left behind to another object.
func (s *sandbox) removePartRow(n *node) {
	kind := s.anyKind(n)
	receiver := s.pick()
	if proxy := n.parts[kind].proxy; proxy != nil {
		n.parts[kind] = part{}
		partKinds[kind].removeRow(s.world, n.object.Entity())
		s.expectPanic(n.name, func() { partKinds[kind].get(proxy) })
		// A proxy that a getter has made holds no settings, which only these two can do without. In a run that is
		// repeated, the same proxy may be one that a getter has made only in the second.
		if receiver != nil && !s.repeatable && (kind == lightPart || kind == rendererPart) {
			s.attach(receiver, part{kind: kind, proxy: proxy})
			receiver.parts[kind] = s.mark(kind, proxy)
		}
	}
}

func (s *sandbox) editPart(n *node) {
	if p := &n.parts[s.anyKind(n)]; p.proxy != nil {
		*p = s.mark(p.kind, p.proxy)
	}
	if body := n.object.GetRigidbody(); body != nil {
		body.SetVelocity(s.vector(3))
	}
}
