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
		componentType: (*new(P)).GetType(),
		make:          func(r *round) facade.Component { return make(r) },
		get:           func(c facade.Component) float32 { return get(c.(P)) },
		set:           func(c facade.Component, value float32) { set(c.(P), value) },
		removeRow:     ecs.Remove[Row],
	}
}

const bodyPart = 1

var partKinds = [...]partKind{
	kindOf[physics.Collider](newCollider, (*facade.Collider).GetFriction, (*facade.Collider).SetFriction),
	kindOf[physics.Body](newBody, (*facade.Rigidbody).GetMass, (*facade.Rigidbody).SetMass),
	kindOf[render.Light](
		func(*round) *facade.Light { return facade.NewLight() }, (*facade.Light).GetIntensity, (*facade.Light).SetIntensity),
	kindOf[render.MeshRenderer](
		func(*round) *facade.MeshRenderer { return facade.NewMeshRenderer(asset.Cube(), nil) },
		func(m *facade.MeshRenderer) float32 { return m.GetColor()[0] },
		func(m *facade.MeshRenderer, red float32) { m.SetColor(mgl32.Vec3{red, 0, 0}) }),
}

func newCollider(r *round) *facade.Collider {
	choices := [...]*facade.Collider{
		facade.NewSphereCollider(0.8),
		facade.NewBoxCollider(r.scale()),
		facade.NewAABBCollider(r.scale()),
		facade.NewCapsuleCollider(0.4, 2),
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
	kind := s.IntN(len(partKinds)+1) % len(partKinds) // colliders twice as often
	s.attach(n, s.mark(kind, partKinds[kind].make(s.round)))
}

func (s *sandbox) attach(n *node, p part) {
	replaced := n.parts[p.kind]
	n.parts[p.kind] = p
	n.positionUnknown = n.positionUnknown || p.kind == bodyPart
	n.object.AddComponent(p.proxy)
	s.keepRemoved(replaced)
}

func (s *sandbox) removePart(n *node) {
	kind := s.IntN(len(partKinds))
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
	kind := s.IntN(len(partKinds))
	receiver := s.pick()
	if proxy := n.parts[kind].proxy; proxy != nil {
		n.parts[kind] = part{}
		partKinds[kind].removeRow(s.world, n.object.Entity())
		s.expectPanic(n.name, func() { partKinds[kind].get(proxy) })
		if receiver != nil && kind > bodyPart { // a Collider or a Rigidbody that a getter made holds no settings, and is refused
			s.attach(receiver, part{kind: kind, proxy: proxy})
			receiver.parts[kind] = s.mark(kind, proxy)
		}
	}
}

func (s *sandbox) editPart(n *node) {
	if p := &n.parts[s.IntN(len(partKinds))]; p.proxy != nil {
		*p = s.mark(p.kind, p.proxy)
	}
	if body := n.object.GetRigidbody(); body != nil {
		body.SetVelocity(s.vector(3))
	}
}
