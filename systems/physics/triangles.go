package physics

import (
	"cmp"
	"slices"

	"github.com/facet/facet/internal/math/geom"
)

// A lone triangle has edges and corners that its neighbours cover, and they would trip whatever slides over them.
// Knowing the neighbours would need a mesh that is welded and has no T-junctions, which artists' meshes seldom are.
// So this goes by geometry alone: a face that holds the shape off shields all that lies in or behind its plane.

// triangleContact is a convex shape's impact with one triangle. The normal points from the shape to the triangle.
type triangleContact struct {
	impact
	facet geom.Facet
	side  geom.Vec // the normal of the side that the shape is on
	// onFace says that the triangle's plane is what parts the two.
	onFace bool
}

// shield is the plane of a face that holds a shape off.
type shield struct {
	point, normal geom.Vec
	separation    float64
}

// triangleCollider collides one convex shape with a surface at a time, and reuses its memory.
type triangleCollider struct {
	surface  *geom.Shape
	sweep    pairSweep
	reach    float64 // how far off a triangle can be, and still be met in the step
	radius   float64 // of the shape
	contacts []triangleContact
	found    []*triangleContact
	shields  []shield
	triangle geom.Shape
}

const (
	// A triangle whose normal is further than this cosine from a shield's is a wall or a bevel behind it, and not more of the same floor.
	sameFloorCosine = 0.999
	// maxShields keeps a shape that covers thousands of triangles from taking time by their square.
	maxShields = 16
)

// collide returns a contact for each triangle that the sweep's first shape touches or may touch within the step, the closest first.
// The body is that shape's.
func (c *triangleCollider) collide(surface *geom.Shape, sweep *pairSweep, b *body) []*triangleContact {
	c.surface = surface
	c.sweep = *sweep
	c.sweep.b = &c.triangle
	c.reach = sweep.margin() + sweep.motionA.Len()
	c.radius = sweep.a.OuterRadius()
	c.contacts = append(c.contacts[:0], triangleContact{})
	c.found = c.found[:0]
	c.shields = c.shields[:0]
	if buried := &c.contacts[0]; surface.Buries(sweep.a, &buried.geometry) {
		c.found = append(c.found, buried)
	} else {
		c.gather()
		c.collideGathered(b)
	}
	c.surface = nil
	c.sweep.a = nil
	return c.found
}

func (c *triangleCollider) collideGathered(b *body) {
	for i := range c.contacts {
		if t := &c.contacts[i]; t.onFace || c.collideTriangle(t) {
			c.found = append(c.found, t)
		}
	}

	// Of two faces that would shield each other, the one that is met first counts.
	slices.SortStableFunc(c.found, func(a, b *triangleContact) int { return cmp.Compare(a.time, b.time) })
	c.shields = c.shields[:0]
	for _, t := range c.found {
		if t.onFace && !c.isWallBehindShield(t) {
			c.addShield(t)
		}
	}
	c.found = slices.DeleteFunc(c.found, func(t *triangleContact) bool { return !c.fixGhost(t) })

	for _, t := range c.found {
		t.clearance = t.predictedGap(b, c.sweep.motionA)
	}
	slices.SortStableFunc(c.found, func(a, b *triangleContact) int { return cmp.Compare(a.clearance, b.clearance) })
}

// gather lists the triangles whose planes the shape may reach.
func (c *triangleCollider) gather() {
	c.contacts = c.contacts[:0]
	shape := c.sweep.a
	motion := c.sweep.motionA
	extent := shape.Extent().Add(geom.Splat(c.sweep.margin()))
	if motion.LenSqr() > 4*extent.LenSqr() {
		c.surface.FacetsAlong(shape.Centre, extent, motion, 1, func(f geom.Facet) float64 {
			c.consider(&f)
			return 1
		})
		return
	}
	c.surface.FacetsNear(shape.Centre.MulAdd(motion, 0.5), extent.MulAdd(motion.Abs(), 0.5), func(f geom.Facet) bool {
		c.consider(&f)
		return true
	})
}

// consider also makes the contact of a triangle that the shape's lowest point rests on, which is the usual case and a cheap one.
// That triangle holds the shape for the whole step, even if it is about to pass to the next.
func (c *triangleCollider) consider(f *geom.Facet) {
	shape := c.sweep.a
	side, exists := c.surface.SideTowards(f, shape.Centre)
	if !exists || f.IsBeyond(shape.Centre, side, c.radius+c.reach) {
		return
	}
	lowest := shape.Support(side.Neg())
	gap := lowest.Sub(f.Corners[0]).Dot(side)
	closing := -c.sweep.motionA.Dot(side)
	if gap-max(closing, 0) > c.sweep.margin() {
		return
	}

	c.contacts = append(c.contacts, triangleContact{facet: *f, side: side})
	staysClear := closing <= gap-c.sweep.gravityMargin
	if gap > -touchEndGap && (gap <= touchEndGap || staysClear) && f.Covers(lowest) {
		t := &c.contacts[len(c.contacts)-1]
		t.onFace = c.collideFace(t, shape)
		if t.onFace {
			c.addShield(t)
		}
	}
}

func (c *triangleCollider) collideFace(t *triangleContact, shape *geom.Shape) bool {
	c.triangle = t.facet.Shape()
	geom.CollideFace(shape, &c.triangle, t.side, c.reach, &t.geometry)
	return t.geometry.Count > 0
}

func (c *triangleCollider) addShield(t *triangleContact) {
	for i := range c.shields {
		if other := &c.shields[i]; other.normal.Dot(t.side) > sameNormalCosine && c.isBehind(t, other) {
			return
		}
	}
	if len(c.shields) < maxShields {
		c.shields = append(c.shields, shield{point: t.facet.Corners[0], normal: t.side, separation: t.geometry.Separation})
	}
}

func (c *triangleCollider) isBehind(t *triangleContact, s *shield) bool {
	return t.facet.Height(s.point, s.normal) <= c.sweep.tolerance
}

func (c *triangleCollider) isWallBehindShield(t *triangleContact) bool {
	for i := range c.shields {
		if s := &c.shields[i]; s.normal.Dot(t.side) < sameFloorCosine && c.isBehind(t, s) {
			return true
		}
	}
	return false
}

// collideTriangle makes the contact of any other triangle, and reports whether there is one.
func (c *triangleCollider) collideTriangle(t *triangleContact) bool {
	shape := c.sweep.a
	for i := range c.shields {
		if s := &c.shields[i]; c.isBehind(t, s) {
			t.onFace = s.normal.Dot(t.side) >= sameFloorCosine && c.collideFace(t, shape) && c.isNoNearer(t, s.separation)
			return t.onFace
		}
	}

	c.triangle = t.facet.Shape()
	c.sweep.collide(&t.impact)
	// The far side of a face would trap a tip that has gone through the triangle beside it.
	if t.geometry.Count == 0 || t.geometry.Normal.Dot(t.side) > sameFloorCosine {
		return false
	}
	t.onFace = c.meetsFace(t, shape)
	if t.onFace && t.geometry.Separation <= touchEndGap {
		return true
	}
	if !c.sweep.refine(&t.impact, false) {
		return false
	}
	if t.time > 0 {
		moved := c.shapeAt(t.time)
		t.onFace = c.meetsFace(t, &moved)
		t.geometry.Separation += t.geometry.Normal.Dot(c.sweep.motionA) * t.time
	}
	// The border of a terrain has no underside, and must not push down what reaches past it.
	return !c.surface.IsHeightField() || t.geometry.Normal.Y < 0.05 && t.geometry.Normal.Dot(t.side) < 0.05
}

// isNoNearer reports whether a contact with a face alone is no deeper than a bound on the real one.
// It can be deeper where the shape reaches round the triangle's edge.
func (c *triangleCollider) isNoNearer(t *triangleContact, bound float64) bool {
	return t.geometry.Separation >= bound-2*c.sweep.tolerance
}

func (c *triangleCollider) shapeAt(time float64) geom.Shape {
	moved := *c.sweep.a
	moved.Centre = moved.Centre.MulAdd(c.sweep.motionA, time)
	return moved
}

// meetsFace reports whether a contact's normal is the triangle's own. A flat face leans a little on what it rests on,
// whereas a round shape's normal is exact.
func (c *triangleCollider) meetsFace(t *triangleContact, shape *geom.Shape) bool {
	cosine := -t.geometry.Normal.Dot(t.side)
	if cosine > sameNormalCosine || cosine < 0.999 || shape.Radius > 0 {
		return cosine > sameNormalCosine
	}
	gap := shape.Support(t.side.Neg()).Sub(t.facet.Corners[0]).Dot(t.side)
	return gap > t.geometry.Separation-c.sweep.tolerance
}

// fixGhost reports whether a contact stays. One with an edge that is shielded is made again from the triangle's face alone.
func (c *triangleCollider) fixGhost(t *triangleContact) (stays bool) {
	if c.isWallBehindShield(t) {
		return false
	}
	if t.onFace {
		return true
	}
	for i := range c.shields {
		if s := &c.shields[i]; c.isBehind(t, s) || t.liesBehind(t.geometry.Normal, c.sweep.motionA, s, c.sweep.tolerance) {
			bound := t.geometry.Separation - t.geometry.Normal.Dot(c.sweep.motionA)*t.time
			moved := c.shapeAt(t.time)
			if !c.collideFace(t, &moved) || !c.isNoNearer(t, bound) {
				return false
			}
			t.onFace = true
			t.backdate(c.sweep.motionA)
			t.geometry.Separation = t.geometry.Deepest().Separation
			return true
		}
	}
	return true
}

// liesBehind reports whether all the places at which a contact meets the scenery are in or behind a shield's plane.
// The normal points at the scenery, and the motion is the shape's.
func (m *impact) liesBehind(normal, motion geom.Vec, s *shield, tolerance float64) bool {
	closed := normal.Dot(motion) * m.time
	for _, p := range m.geometry.Points[:m.geometry.Count] {
		onScenery := p.At.MulAdd(normal, (p.Separation-closed)/2)
		if onScenery.Sub(s.point).Dot(s.normal) > tolerance {
			return false
		}
	}
	return true
}

// predictedGap returns the smallest gap at any point, before or after a body's predicted motion. If triangles were ranked
// by their present gap alone, the resting end of a log would take every manifold, and the end that swings down would get none.
func (m *impact) predictedGap(b *body, motion geom.Vec) float64 {
	least := m.geometry.Separation
	centre := b.centre.MulAdd(motion, m.time)
	for _, p := range m.geometry.Points[:m.geometry.Count] {
		pointMotion := motion.Add(b.turn.Cross(p.At.Sub(centre)))
		least = min(least, p.Separation-m.geometry.Normal.Dot(pointMotion))
	}
	return least
}
