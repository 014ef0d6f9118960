package main

import "github.com/facet/facet/cmd/game/internal/shape"

// The sizes that the pieces share, in metres.
const (
	grid         = 4
	slab         = 0.2 // a floor's thickness
	halfWall     = 0.25
	courseHeight = 0.8
	// sink lowers walls and pillars a little, so that their tops do not flicker through the floor above.
	sink = 0.01
)

func floor() shape.Shape {
	underside := ring{-slab, grid / 2, grid / 2}
	return shape.Join(
		newPaver(1, floorStone).bond(grid, grid, 4, 3).At(0, -grid/2, 0).Warp(faceUp),
		shape.Tube(trimStone[1], 4, underside, ring{0, grid / 2, grid / 2}),
		shape.Fan(floorStone[2], underside.Corners(4)...).FlipFaces())
}

// core closes the top and the ends of a wall, behind its stones.
func core(left, right, bottom, top float32) shape.Shape {
	return cuboid(wallStone[3], vec{left, bottom, relief - halfWall}, vec{right, top, halfWall - relief})
}

func wall() shape.Shape {
	m := newMason(2, wallStone)
	side := func() shape.Shape { return m.bond(grid, grid, grid/courseHeight, 3).At(0, 0, halfWall) }
	return shape.Join(side(), side().Warp(faceAway), core(-grid/2, grid/2, 0, grid)).At(0, -sink, 0)
}

func doorway() shape.Shape {
	const (
		halfOpening = 1
		lintel      = 3
		jamb        = 1.36
		halfFrame   = 0.3
		topCourse   = grid - courseHeight
	)
	m := newMason(3, wallStone)
	face := m.course(-grid/2, grid/2, topCourse, grid, 3, false)
	for i := range 4 {
		bottom := courseHeight * float32(i)
		face = shape.Join(face, m.course(1.1, grid/2, bottom, bottom+courseHeight, 1, i%2 == 1).Pair())
	}
	masonry := shape.Join(backToBack(face.At(0, 0, halfWall)),
		core(1.1, grid/2, 0, topCourse).Pair(), core(-grid/2, grid/2, topCourse, grid)).At(0, -sink, 0)

	var frame shape.Shape
	for i := range 5 {
		bottom := 0.6 * float32(i)
		long := float32(1 - i%2)
		half := halfFrame - 0.02*(1-long)
		frame = shape.Join(frame, cuboid(trimStone[i%3], vec{halfOpening, bottom, -half}, vec{jamb + 0.16*long, bottom + 0.6, half}))
	}
	frame = shape.Join(frame,
		shape.Prism(trimStone[3], 0.56, vec{0.7, lintel}, vec{jamb, lintel}, vec{1.62, 3.42}, vec{0.88, 3.5}),
		shape.Prism(trimStone[1], 0.6, vec{0.2, lintel}, vec{0.7, lintel}, vec{0.88, 3.5}, vec{0.29, 3.55}))
	keystone := shape.Prism(trimStone[2], 0.64, vec{-0.2, lintel}, vec{0.2, lintel}, vec{0.31, 3.7}, vec{-0.31, 3.7})
	return shape.Join(frame.Pair(), keystone, masonry)
}

// pillar is square, so that it stands out from the corner in which two walls meet.
func pillar() shape.Shape {
	square := func(y, half float32) ring { return ring{y, half, half} }
	s := shape.Join(
		shape.Solid(trimStone[1], 4, square(0, 0.5), square(0.36, 0.5), square(0.5, 0.41)),
		shape.Solid(trimStone[0], 4, square(3.5, 0.41), square(3.72, 0.5), square(grid, 0.5)))
	for i := range 4 {
		bottom := 0.5 + 0.75*float32(i)
		s = shape.Join(s,
			shape.Tube(trimStone[i].Times(0.6), 4, square(bottom, 0.37), square(bottom+0.05, 0.41)),
			shape.Tube(trimStone[i], 4, square(bottom+0.05, 0.41), square(bottom+0.71, 0.41), square(bottom+0.75, 0.37)))
	}
	return s.At(0, -2*sink, 0)
}

func block() shape.Shape {
	const height = grid - slab
	m := newMason(4, wallStone)
	side := func() shape.Shape { return m.bond(grid, height, 4, 2).At(0, 0, grid/2) }
	inner := float32(grid/2 - relief)
	return shape.Join(floor().At(0, grid, 0), backToBack(shape.Join(side(), side().Warp(faceRight))),
		shape.Solid(mortar, 4, ring{0, inner, inner}, ring{height, inner, inner}))
}

// sweep joins a line on the YZ plane across a width, in slabs of differing tints. It faces to the line's right, as seen from +X.
func sweep(m mason, from, to vec, joints []float32, shade float32) shape.Shape {
	var s shape.Shape
	for i, x := range joints[1:] {
		left := vec{joints[i]}
		right := vec{x}
		s = append(s, shape.Fan(m.tint().Times(shade), from.Add(left), from.Add(right), to.Add(right), to.Add(left))...)
	}
	return s
}

func stairs() shape.Shape {
	const (
		steps          = 20
		stepsPerCourse = 4
	)
	height := func(step int) float32 { return grid * float32(step) / steps }
	front := func(step int) float32 { return grid - 2*height(step) }
	treads := newPaver(5, trimStone)
	walls := newPaver(6, wallStone)
	var flight, side shape.Shape
	for i := range steps {
		joints := []float32{-grid / 2, treads.between(-1.3, -0.3), treads.between(0.3, 1.3), grid / 2}
		nose := vec{0, height(i + 1), front(i)}
		flight = shape.Join(flight,
			sweep(treads, vec{0, height(i), front(i)}, nose, joints, 0.68),
			sweep(treads, nose, vec{0, height(i + 1), front(i + 1)}, joints, 0.9))

		// Each step is one long stone that reaches back to where its course of the side wall begins.
		nextCourse := (i/stepsPerCourse + 1) * stepsPerCourse
		end := rectangle(-front(i), -front(nextCourse), height(i), height(i+1))
		side = shape.Join(side, shape.Fan(treads.tint().Times(0.85), end[:]...))
		if i+1 == nextCourse && nextCourse < steps {
			stones := (steps - nextCourse) / stepsPerCourse
			side = shape.Join(side, walls.course(-front(nextCourse), grid, height(nextCourse-stepsPerCourse), height(nextCourse), stones, false))
		}
	}
	back := walls.bond(grid, grid, 5, 2).At(0, 0, grid).Warp(faceAway)
	return shape.Join(flight, side.Warp(faceRight).At(grid/2, 0, 0).Pair(), back)
}

func bridge() shape.Shape {
	const (
		halfLength = 1.5 * grid
		underDeck  = grid - slab
		spring     = 2 // the height at which the arch leaves its piers
		shoulder   = (spring + underDeck) / 2
	)
	// Each joint of the arch runs from its underside up to the deck.
	joints := []struct{ z, y, zAtDeck float32 }{
		{-0.45, 3.4, -0.54}, {0.45, 3.4, 0.54}, {1.35, 3.35, 1.5}, {2.2, 3.24, 2.42}, {3, 3.04, 3.3}, {3.6, 2.65, 4.15}, {grid, spring, 5},
	}
	walls := newMason(7, wallStone)
	trim := newMason(8, trimStone)
	across := []float32{relief - grid/2, -0.6, 0.7, grid/2 - relief}
	var arch, vault shape.Shape
	for i, to := range joints[1:] {
		from := joints[i]
		stone := trim.stone(quad{{from.z, from.y}, {to.z, to.y}, {to.zAtDeck, underDeck}, {from.zAtDeck, underDeck}})
		underside := sweep(trim, vec{0, from.y, from.z}, vec{0, to.y, to.z}, across, 0.85)
		if i > 0 {
			stone = stone.Pair()
			underside = backToBack(underside)
		}
		arch = shape.Join(arch, stone)
		vault = shape.Join(vault, underside)
	}
	pier := shape.Join(
		walls.bond(2, spring, 2, 1).At(5, 0, 0),
		walls.stone(quad{{grid, spring}, {halfLength, spring}, {halfLength, shoulder}, {4.5, shoulder}}),
		walls.stone(quad{{4.5, shoulder}, {halfLength, shoulder}, {halfLength, underDeck}, {5, underDeck}}))
	sides := shape.Join(arch, pier.Pair()).Warp(faceRight).At(grid/2, 0, 0)
	ends := shape.Join(
		walls.bond(grid, underDeck, 4, 2).At(0, 0, halfLength),
		walls.bond(grid, spring, 2, 2).Warp(faceAway).At(0, 0, grid),
		cuboid(mortar, vec{relief - grid/2, 0, grid + relief}, vec{grid/2 - relief, spring, halfLength - relief}),
		cuboid(mortar, vec{relief - grid/2, spring, 5}, vec{grid/2 - relief, underDeck, halfLength - relief}))
	deck := shape.Join(floor().At(0, grid, -grid), floor().At(0, grid, 0), floor().At(0, grid, grid))
	return shape.Join(deck, vault, backToBack(shape.Join(sides, ends, parapet(walls).Warp(faceRight).At(1.85, grid, 0))))
}

// parapet runs along X.
func parapet(m mason) shape.Shape {
	s := backToBack(m.course(-5.6, 5.6, 0, 0.66, 8, false).At(0, 0, 0.13))
	s = shape.Join(s, cuboid(trimStone[1], vec{-5.6, 0.66, -0.14}, vec{5.6, 0.8, 0.14}))
	for _, x := range []float32{-5.78, -2, 2, 5.78} {
		s = shape.Join(s, shape.Solid(trimStone[0], 4, ring{0, 0.22, 0.15}, ring{0.85, 0.22, 0.15}, ring{0.9, 0.15, 0.09}).At(x, 0, 0))
	}
	return s
}
