package solver

import "github.com/facet/facet/internal/math/geom"

// Solved one by one, the joints of a chain pass a heavy load on so slowly that they must be soft, or else shake apart.
// But joints that form a tree can be solved exactly, in time by their number (Baraff, "Linear-Time Dynamics using
// Lagrange Multipliers"). Each is eliminated in turn from the leaves up, which leaves its parent body harder to move,
// and the impulses are then found from the root down. Only equalities take part.

// spatial is a velocity and a spin, or an impulse and an angular impulse.
type spatial struct{ linear, angular geom.Vec }

func (a spatial) dot(b spatial) float64 { return a.linear.Dot(b.linear) + a.angular.Dot(b.angular) }

func (a *spatial) addScaled(b *spatial, k float64) {
	a.linear = a.linear.MulAdd(b.linear, k)
	a.angular = a.angular.MulAdd(b.angular, k)
}

// sides returns the impulse that each body gets from a unit impulse along a row.
func (j *jacobian) sides() [2]spatial {
	return [2]spatial{{j.axis.Neg(), j.armA.Neg()}, {j.axis, j.armB}}
}

// treeBody is a body together with all that has been eliminated into it.
type treeBody struct {
	// mobility has the velocity that each of the six unit impulses gives it.
	mobility [6]spatial
	velocity spatial // as it would be if the joints eliminated so far were all there are
	impulse  spatial // from the joints that have been found so far
}

func (b *treeBody) response(impulse *spatial) spatial {
	m := &b.mobility
	return spatial{
		geom.Vec{X: m[0].dot(*impulse), Y: m[1].dot(*impulse), Z: m[2].dot(*impulse)},
		geom.Vec{X: m[3].dot(*impulse), Y: m[4].dot(*impulse), Z: m[5].dot(*impulse)},
	}
}

// stiffen takes away the mobility that a row has used up.
func (b *treeBody) stiffen(response *spatial, mass float64) {
	l := response.linear
	a := response.angular
	for i, part := range [6]float64{l.X, l.Y, l.Z, a.X, a.Y, a.Z} {
		b.mobility[i].addScaled(response, -part*mass)
	}
}

// elimination is a joint's equalities, as rowBlock has them but for bodies with their subtrees.
type elimination struct {
	lower          [maxEqualities][maxEqualities]float64
	mass           [maxEqualities]float64
	parentResponse [maxEqualities]spatial
	changes        [maxRows]float64
}

func (v *Solver) factorTree(a *assembly) {
	for i := a.from; i < a.to; i++ {
		for _, index := range [2]int32{v.linkages[i].a, v.linkages[i].b} {
			if data := &v.bodies[index]; data.dynamic {
				mobility := &v.treeBodies[index].mobility
				for axis, unit := range geom.Identity {
					mobility[axis] = spatial{linear: unit.Mul(data.inverseMass)}
					mobility[3+axis] = spatial{angular: data.inverseInertia[axis]}
				}
			}
		}
	}
	for i := a.from; i < a.to; i++ {
		if l := &v.linkages[i]; l.parent >= 0 {
			v.eliminate(l, &v.eliminations[i])
		}
	}
}

// treeBodiesOf returns a joint's two bodies. One that is not dynamic is shared, and so gets a stand-in that has no mobility.
func (v *Solver) treeBodiesOf(l *linkage, standIn *treeBody) (bodies [2]*treeBody) {
	for side, index := range [2]int32{l.a, l.b} {
		bodies[side] = standIn
		if v.bodies[index].dynamic {
			bodies[side] = &v.treeBodies[index]
		}
	}
	return bodies
}

func (v *Solver) eliminate(l *linkage, e *elimination) {
	var standIn treeBody
	bodies := v.treeBodiesOf(l, &standIn)
	var responses [maxEqualities][2]spatial
	for i := range l.block.equalities {
		r := &l.block.rows[i]
		sides := r.sides()
		own := &responses[i]
		own[0] = bodies[0].response(&sides[0])
		own[1] = bodies[1].response(&sides[1])
		for k := range i {
			share := (sides[0].dot(responses[k][0]) + sides[1].dot(responses[k][1])) * e.mass[k]
			e.lower[i][k] = share
			own[0].addScaled(&responses[k][0], -share)
			own[1].addScaled(&responses[k][1], -share)
		}
		e.mass[i] = effectiveMass(sides[0].dot(own[0])+sides[1].dot(own[1])+treeSoftness*r.response, 0)
		e.parentResponse[i] = own[l.parent]
	}
	for i := range l.block.equalities {
		bodies[l.parent].stiffen(&e.parentResponse[i], e.mass[i])
	}
}

func (v *Solver) solveTree(a *assembly, pass *jointPass) {
	var standIn treeBody
	for i := a.from; i < a.to; i++ {
		for _, b := range v.treeBodiesOf(&v.linkages[i], &standIn) {
			b.velocity = spatial{}
			b.impulse = spatial{}
		}
	}
	for i := a.from; i < a.to; i++ {
		if l := &v.linkages[i]; l.parent >= 0 {
			v.solveUpward(l, &v.eliminations[i], v.treeBodiesOf(l, &standIn), pass)
		}
	}
	for i := a.to - 1; i >= a.from; i-- {
		if l := &v.linkages[i]; l.parent >= 0 {
			v.solveDownward(l, &v.eliminations[i], v.treeBodiesOf(l, &standIn))
		}
	}
}

// solveUpward finds the impulses that a joint would need if nothing nearer the root acted. The bodies' velocities are changes.
func (v *Solver) solveUpward(l *linkage, e *elimination, bodies [2]*treeBody, pass *jointPass) {
	var velocities [2]spatial
	for side, index := range [2]int32{l.a, l.b} {
		velocities[side] = spatial{v.motions[index].velocity.widened(), v.motions[index].spin.widened()}
		velocities[side].addScaled(&bodies[side].velocity, 1)
	}
	var excess [maxEqualities]float64
	for i := range l.block.equalities {
		r := &l.block.rows[i]
		sides := r.sides()
		excess[i] = sides[0].dot(velocities[0]) + sides[1].dot(velocities[1]) + r.correction(pass)
		excess[i] += pass.softness * r.response * l.block.impulses[i]
		for k := range i {
			excess[i] -= e.lower[i][k] * excess[k]
		}
		e.changes[i] = -excess[i] * e.mass[i]
		bodies[l.parent].velocity.addScaled(&e.parentResponse[i], e.changes[i])
	}
}

// solveDownward allows for what the joints nearer the root do to the parent, and applies the result.
func (v *Solver) solveDownward(l *linkage, e *elimination, bodies [2]*treeBody) {
	count := l.block.equalities
	clear(e.changes[count:])
	for i := count - 1; i >= 0; i-- {
		e.changes[i] -= e.mass[i] * e.parentResponse[i].dot(bodies[l.parent].impulse)
		for k := i + 1; k < count; k++ {
			e.changes[i] -= e.lower[k][i] * e.changes[k]
		}
	}
	for i := range count {
		sides := l.block.rows[i].sides()
		bodies[0].impulse.addScaled(&sides[0], e.changes[i])
		bodies[1].impulse.addScaled(&sides[1], e.changes[i])
		l.block.impulses[i] += e.changes[i]
	}
	v.applyRows(l, &e.changes)
}
