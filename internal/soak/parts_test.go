package soak

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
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
		(*new(P)).GetType(), func(r *round) facade.Component { return make(r) },
		func(c facade.Component) float32 { return get(c.(P)) }, func(c facade.Component, value float32) { set(c.(P), value) },
		ecs.Remove[Row],
	}
}

const bodyPart = 1

var partKinds = [...]partKind{
	kindOf[physics.Collider](newCollider, (*facade.Collider).GetFriction, (*facade.Collider).SetFriction),
	kindOf[physics.Body](newBody, (*facade.Rigidbody).GetMass, (*facade.Rigidbody).SetMass),
	kindOf[render.Light](func(*round) *facade.Light { return facade.NewLight() }, (*facade.Light).GetIntensity, (*facade.Light).SetIntensity),
	kindOf[render.MeshRenderer](
		func(*round) *facade.MeshRenderer { return facade.NewMeshRenderer(asset.Cube(), nil) },
		func(m *facade.MeshRenderer) float32 { return m.GetColor()[0] },
		func(m *facade.MeshRenderer, red float32) { m.SetColor(mgl32.Vec3{red, 0, 0}) }),
}

func newCollider(r *round) *facade.Collider {
	c := [...]*facade.Collider{facade.NewSphereCollider(0.8), facade.NewBoxCollider(r.scale()), facade.NewAABBCollider(r.scale()), facade.NewCapsuleCollider(0.4, 2)}[r.IntN(4)]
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

func (s *stage) mark(kind int, proxy facade.Component) part {
	p := part{kind, proxy, 0.5 + s.Float32()/2}
	partKinds[kind].set(proxy, p.value)
	return p
}

func (s *stage) addPart(n *node) {
	kind := s.IntN(len(partKinds)+1) % len(partKinds) // colliders twice as often
	s.attach(n, s.mark(kind, partKinds[kind].make(s.round)))
}

func (s *stage) attach(n *node, p part) {
	replaced := n.parts[p.kind]
	n.parts[p.kind] = p
	n.drifts = n.drifts || p.kind == bodyPart
	n.object.AddComponent(p.proxy)
	s.keepLoose(replaced)
}

func (s *stage) removePart(n *node) {
	kind := s.IntN(len(partKinds))
	removed := n.parts[kind]
	n.parts[kind] = part{}
	n.object.RemoveComponent(removed.proxy)
	s.keepLoose(removed)
}

func (s *stage) keepLoose(p part) {
	if p.proxy != nil && len(s.loose) < 32 {
		s.loose = append(s.loose, p)
	}
}

func (s *stage) reusePart(n *node) {
	if len(s.loose) > 0 {
		p := take(s.round, &s.loose)
		s.must(p.proxy.GetGameObject() == nil, "a removed proxy has no object")
		same(s.round, "a removed proxy's value", partKinds[p.kind].get(p.proxy), p.value)
		s.attach(n, p)
	}
}

// stealPart takes a row away as a system would, and gives the proxy that is left behind to another object.
func (s *stage) stealPart(n *node) {
	kind := s.IntN(len(partKinds))
	thief := s.pick()
	if proxy := n.parts[kind].proxy; proxy != nil {
		n.parts[kind] = part{}
		partKinds[kind].removeRow(s.world, n.object.Entity())
		s.expectPanic(n.name, func() { partKinds[kind].get(proxy) })
		if thief != nil && kind > bodyPart { // a Collider or a Rigidbody that a getter made holds no settings, and is refused
			s.attach(thief, part{kind: kind, proxy: proxy})
			thief.parts[kind] = s.mark(kind, proxy)
		}
	}
}

func (s *stage) editPart(n *node) {
	if p := &n.parts[s.IntN(len(partKinds))]; p.proxy != nil {
		*p = s.mark(p.kind, p.proxy)
	}
	if body := n.object.GetRigidbody(); body != nil {
		body.SetVelocity(s.vector(3))
	}
}
