package solver

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/geom"
)

// WarmStart is the impulses of a contact's last substep, from which the next step starts. The zero value has none.
// Warm starting is what lets a stack stand with only one solver pass in each substep.
// It also has the manifold as the step left it.
type WarmStart struct {
	count  int32
	points [geom.MaxPoints]struct {
		anchor              mgl32.Vec3
		impulse, separation float32
	}
	normal, tangent, rolling mgl32.Vec3
	twist                    float32
}

// Normal returns the contact's normal, or zero if there are no impulses.
func (w *WarmStart) Normal() geom.Vec { return geom.VecOf(&w.normal) }

// Manifold fills in the manifold as the last step left it, about an origin.
func (w *WarmStart) Manifold(origin geom.Vec, m *geom.Manifold) {
	m.Normal = w.Normal()
	m.Count = int(w.count)
	m.Separation = math.MaxFloat64
	for i := range w.points[:w.count] {
		separation := float64(w.points[i].separation)
		m.Points[i] = geom.Point{At: origin.Add(geom.VecOf(&w.points[i].anchor)), Separation: separation}
		if separation < m.Separation {
			m.Separation = separation
		}
	}
}

// MaxImpulse is the largest impulse that is stored or reported. It leaves room to add a few in a float32.
const MaxImpulse = math.MaxFloat32 / 16

// loadImpulses gives each of the last step's impulses to the nearest new point. Matching points by feature ids, as Box2D
// does, would lose the impulses between equal boxes, whose points come from other corners and edges after the least nudge.
func (c *contactBatch) loadImpulses(lane int, detail *contactDetail, contact *Contact) {
	old := contact.WarmStart
	if old.count == 0 {
		return
	}
	scale := 1 / detail.massUnit
	points := contact.Manifold.Points[:detail.count]
	for i := range old.points[:old.count] {
		// An impulse is out of all proportion if the mass has just been changed by as much.
		impulse := float64(old.points[i].impulse) * scale
		if !(impulse <= maxGain) {
			return
		}
		nearest := i
		if !contact.Reused {
			nearest = nearestPoint(points, contact.Origin.Add(geom.VecOf(&old.points[i].anchor)))
		}
		if p := &c.points[nearest]; p.normalMass[lane] > 0 {
			p.normalImpulse[lane] += float32(impulse)
		}
	}

	friction := geom.VecOf(&old.tangent).LenSqr() + geom.VecOf(&old.rolling).LenSqr() + float64(old.twist)*float64(old.twist)
	if !(friction*scale*scale <= maxGain*maxGain) {
		return
	}
	tangent := narrowed(geom.VecOf(&old.tangent).Scale(scale))
	c.tangentImpulse[0][lane] = tangent.dot(c.tangents[0].at(lane))
	c.tangentImpulse[1][lane] = tangent.dot(c.tangents[1].at(lane))
	c.twistImpulse[lane] = float32(float64(old.twist) * scale)
	if contact.Rolling > 0 {
		detail.rolling.impulse = geom.VecOf(&old.rolling).Scale(scale)
	}
}

func nearestPoint(points []geom.Point, to geom.Vec) (nearest int) {
	least := math.MaxFloat64
	for i := range points {
		if distanceSqr := points[i].At.Sub(to).LenSqr(); distanceSqr < least {
			nearest = i
			least = distanceSqr
		}
	}
	return nearest
}

// FinishContact stores a solved contact's impulses for warm starting.
// It returns what pushed the bodies apart in the step, in newton seconds, and where, if that is above 0.
func (v *Solver) FinishContact(slot int, c *Contact) (impulse float64, point geom.Vec) {
	batch := &v.batches[slot/Lanes]
	lane := slot % Lanes
	detail := &v.details[slot]
	unit := detail.massUnit

	stored := c.WarmStart
	stored.count = int32(detail.count)
	c.Manifold.Normal.Store(&stored.normal)
	stored.twist = float32(widened(batch.twistImpulse[lane]) * unit)
	first := batch.tangents[0].at(lane).scale(batch.tangentImpulse[0][lane])
	second := batch.tangents[1].at(lane).scale(batch.tangentImpulse[1][lane])
	first.add(second).widened().Scale(unit).Store(&stored.tangent)
	detail.rolling.impulse.Scale(unit).Store(&stored.rolling)

	a := &v.motions[batch.a[lane]]
	b := &v.motions[batch.b[lane]]
	parted := batch.normal.at(lane).dot(b.deltaPosition.sub(a.deltaPosition))
	var weightedAnchors geom.Vec
	for i := range detail.count {
		p := &batch.points[i]
		anchor := c.Manifold.Points[i].At.Sub(c.Origin)
		anchor.Store(&stored.points[i].anchor)
		stored.points[i].impulse = float32(widened(p.normalImpulse[lane]) * unit)
		stored.points[i].separation = float32(widened(p.currentSeparation(lane, parted, a, b)) - detail.lockedOverlap)
		total := widened(p.totalImpulse[lane]+detail.restitutionImpulse[i]) * unit
		impulse += total
		weightedAnchors = weightedAnchors.MulAdd(anchor, total)
	}
	if impulse == 0 {
		return 0, point
	}

	point = c.Origin.MulAdd(weightedAnchors, 1/impulse)
	if !point.Finite() {
		*stored = WarmStart{} // The solver has diverged.
		return MaxImpulse, c.Origin
	}
	if impulse > MaxImpulse {
		*stored = WarmStart{}
		impulse = MaxImpulse
	}
	return impulse, point
}

// PointAfter estimates the separation of one of a solved contact's points, and how fast that grows.
func (v *Solver) PointAfter(slot, point int) (separation, speed float64) {
	batch := &v.batches[slot/Lanes]
	lane := slot % Lanes
	a := &v.motions[batch.a[lane]]
	b := &v.motions[batch.b[lane]]
	p := &batch.points[point]
	parted := batch.normal.at(lane).dot(b.deltaPosition.sub(a.deltaPosition))
	return widened(p.currentSeparation(lane, parted, a, b)), widened(relativeSpeed(lane, &batch.normal, &p.row, a, b))
}

// ContactBodies returns the bodies of the contact in a slot.
func (v *Solver) ContactBodies(slot int) (a, b int32) {
	pair := v.contacts.inSlot(slot)
	return pair.a, pair.b
}
