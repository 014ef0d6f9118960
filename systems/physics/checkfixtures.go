package physics

import (
	"errors"
	"fmt"
	"math"

	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/transform"
)

func (c *stateCheck) checkFixtures() error {
	owned := 0
	for i := range c.fixtures.All() {
		f := c.fixture(id(i))
		detail := c.fixtureDetail(id(i))
		if !c.usedFixtures[i] {
			if *f != (fixture{}) || *detail != (fixtureDetail{}) {
				return fmt.Errorf("the unused fixture %d is not empty", i)
			}
		} else if err := c.checkFixture(id(i), f, detail); err != nil {
			return fmt.Errorf("the fixture of %v: %w", f.entity, err)
		}
		if f.body != 0 {
			owned++
		}
	}
	return c.checkFixtureLists(owned)
}

// checkFixture leaves out the size of the shape and its place on its body, which the next step takes from the row.
func (c *stateCheck) checkFixture(fixtureID id, f *fixture, detail *fixtureDetail) error {
	settings := &detail.settings
	if err := checkFixtureSettings(settings, f.shape.Surface); err != nil {
		return err
	}
	switch {
	case f.body != 0 && !c.usedBodies.Has(f.body) || f.body == 0 && (f.next != 0 || detail.previous != 0):
		return errors.New("it belongs to no body")
	case f.dynamic != c.body(f.body).dynamic():
		return errors.New("it does not agree with its body on whether that is dynamic")
	case f.layer >= transform.LayerCount:
		return errors.New("its layer is out of range")
	case f.trigger != settings.Trigger || f.static != settings.Static || f.rotates != settings.rotates(),
		f.material != settings.material() || f.shape.Kind != shapeKinds[settings.Shape]:
		return errors.New("it does not agree with its settings")
	case detail.pathSlot != 0 && (uint(detail.pathSlot-1) >= uint(len(c.paths)) || c.paths[detail.pathSlot-1].fixture != fixtureID):
		return errors.New("it has another fixture's path")
	case !within(f.shape.Centre, maxStoredLength) || !within(detail.offset, maxStoredLength) || !hasSoundAxes(&f.shape):
		return errors.New("its place is out of range")
	case !between(f.innerRadius, 0, f.outerRadius*(1+unitTolerance)) || f.outerRadius > maxStoredLength,
		!between(float64(f.sweepRadius), 0, maxStoredLength):
		return errors.New("its radii are out of range")
	case !within(f.motion, maxStoredLength) || !between(f.angularTravel, 0, maxStoredLength) || !(f.odometer >= 0):
		return errors.New("its motion is out of range")
	}
	return nil
}

var shapeKinds = [...]geom.Kind{
	ShapeSphere:   geom.Sphere,
	ShapeBox:      geom.Box,
	ShapeAABB:     geom.Box,
	ShapeCapsule:  geom.Capsule,
	ShapeCylinder: geom.Cylinder,
	ShapeConvex:   geom.Convex,
	ShapeMesh:     geom.Triangles,
}

// checkFixtureSettings checks those of a collider or, if the surface is a height field, of a terrain.
func checkFixtureSettings(settings *Collider, surface *geom.Surface) error {
	heightMap := heightMapOf(surface)
	if heightMap == nil {
		return settings.Check()
	}
	terrain := Terrain{HeightMap: heightMap, Friction: settings.Friction, Bounce: settings.Bounce}
	if *settings != terrain.collider() {
		return errors.New("it has a height map, and is no terrain")
	}
	return terrain.Check()
}

// hasSoundAxes reports whether a convex shape's axes are of unit length and at right angles. A surface's also hold its scale.
func hasSoundAxes(shape *geom.Shape) bool {
	x, y, z := shape.Axes[0], shape.Axes[1], shape.Axes[2]
	if shape.Kind == geom.Triangles {
		return within(x.Abs().Add(y.Abs()).Add(z.Abs()), math.MaxFloat32)
	}
	lengths := geom.Vec{X: x.LenSqr(), Y: y.LenSqr(), Z: z.LenSqr()}
	cosines := geom.Vec{X: y.Dot(z), Y: z.Dot(x), Z: x.Dot(y)}
	return within(lengths.Sub(geom.Splat(1)), unitTolerance) && within(cosines, unitTolerance)
}

// checkFixtureLists checks that each fixture that has a body, of which there are so many, is in that body's list.
func (c *stateCheck) checkFixtureLists(owned int) error {
	unlisted := owned
	for i := range c.bodies.All() {
		b := c.body(id(i))
		// The loop ends, because a fixture that came twice would need two previous ones.
		var previous id
		for fixtureID := b.firstFixture; fixtureID != 0; fixtureID = c.fixture(fixtureID).next {
			if !c.usedFixtures.Has(fixtureID) || c.fixture(fixtureID).body != b.id || c.fixtureDetail(fixtureID).previous != previous {
				return fmt.Errorf("the body of %v has a broken list of fixtures", b.entity)
			}
			previous = fixtureID
			unlisted--
		}
	}
	if unlisted != 0 {
		return errors.New("a fixture is missing from its body's list")
	}
	return nil
}
