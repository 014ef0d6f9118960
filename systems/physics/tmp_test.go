package physics_test

import (
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
)

func TestTmp(t *testing.T) {
	for _, mass := range []float32{0, 1, 5, 20} {
		const planks = 12
		l := newLab(t)
		var previous, mid ecs.Entity
		for i := range planks {
			joints := joined(physics.Hinge(previous, vec{-0.25, 0, 0}, alongZ))
			if i == planks-1 {
				joints.List = append(joints.List, physics.Hinge(0, vec{0.25, 0, 0}, alongZ))
			}
			previous = l.moving(vec{0.5*float32(i) + 0.25, 0, 0}, vec{}, physics.Box(vec{0.45, 0.1, 2}), joints)
			if i == 3 {
				mid = previous
			}
		}
		if mass > 0 {
			crate := l.moving(vec{3, 1, 0.2}, vec{}, physics.Box(unit))
			l.body(crate).Mass = mass
		}
		for range 5 {
			l.run(200)
			var m float32
			for range 30 {
				l.run(1)
				m = max(m, l.velocity(mid).Len())
			}
			t.Log(mass, m, l.jointState(previous).Force[0], l.Asleep(mid))
		}
	}
}
