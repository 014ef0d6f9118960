package main

import "github.com/facet/facet/cmd/game/internal/shape"

var planks = []rgb{oak, oak.Times(0.86), oak.Times(1.08), oak.Times(0.93)}

func door() shape.Shape {
	const (
		width  = 1.9
		height = 2.9
		boards = 6
	)
	var s, face shape.Shape
	for i := range boards {
		left := width * float32(i) / boards
		right := width * float32(i+1) / boards
		s = shape.Join(s, cuboid(planks[i%len(planks)], vec{left + 0.01, 0, -0.045}, vec{right - 0.01, height, 0.045}))
	}
	s = shape.Join(s, cuboid(darkOak.Times(0.6), vec{0, 0.01, -0.03}, vec{width, height - 0.01, 0.03}))
	for _, y := range []float32{0.5, 2.4} {
		strap := shape.Prism(iron, 0.11, vec{0, -0.1}, vec{1.6, -0.08}, vec{1.78, 0}, vec{1.6, 0.08}, vec{0, 0.1})
		s = shape.Join(s, strap.At(0, y, 0))
		for i := range 4 {
			face = shape.Join(face, shape.Spike(mail, 4, 0.03, 0.025).Forward().At(0.2+0.43*float32(i), y, -0.055))
		}
	}
	face = shape.Join(face, shape.Hoop(gold.Times(0.85), 6, 0.11, 0.022).Forward().At(1.58, 1.28, -0.08))
	return shape.Join(s, face, face.Scale(1, 1, -1).FlipFaces(), shape.Box(iron, 0.2, 0.26, 0.12).At(1.58, 1.4, 0))
}

func gate() shape.Shape {
	var s shape.Shape
	for i := range 7 {
		bar := shape.Tube(iron, 4, ring{}, ring{0.22, 0.055, 0.04}, ring{0.26, 0.035, 0.035}, ring{3, 0.035, 0.035})
		s = shape.Join(s, bar.At(0.29*float32(i-3), 0, 0))
	}
	for i := range 4 {
		s = shape.Join(s, shape.Box(mail, 2, 0.1, 0.12).At(0, 0.55+0.75*float32(i), 0))
	}
	return s
}

func torch() shape.Shape {
	const reach = -0.38
	return shape.Join(
		shape.Prism(iron, 0.09, vec{0, -0.35}, vec{0.11, -0.2}, vec{0.11, 0.1}, vec{0, 0.2}, vec{-0.11, 0.1}, vec{-0.11, -0.2}),
		shape.Strut(iron, 4, vec{0, -0.22, 0}, vec{0, -0.02, reach}, 0.022, 0.022),
		shape.Strut(iron, 4, vec{0, 0.05, 0}, vec{0, 0.05, reach}, 0.018, 0.018),
		shape.Join(
			shape.Tube(oak, 6, ring{-0.32}, ring{-0.3, 0.025, 0.025}, ring{0.2, 0.05, 0.05}),
			shape.Solid(iron, 6, ring{-0.04, 0.055, 0.055}, ring{0.08, 0.06, 0.06}),
			shape.Solid(iron, 6, ring{0.16, 0.055, 0.055}, ring{0.27, 0.1, 0.1}, ring{0.33, 0.11, 0.11}),
			shape.Spike(ember, 6, 0.09, 0.04).Glowing().At(0, 0.33, 0),
		).At(0, 0, reach))
}

func flame() shape.Shape {
	waist := ring{0.12, 0.1, 0.1}
	return shape.Join(
		shape.Tube(ember, 5, ring{0, 0.06, 0.06}, waist),
		shape.Tube(fire, 5, waist, ring{0.26, 0.055, 0.055}, ring{0.45}),
	).Warp(func(p vec) vec { return p.Add(vec{0.025 * shape.Sin(2*p[1])}) }).Glowing()
}

func pendulum() shape.Shape {
	// The head is a crescent, thick along its back and ground to an edge below.
	back := []vec{{0, -2.72}, {0.3, -2.7}, {0.58, -2.6}, {0.9, -2.4}}
	grind := []vec{{0, -3.18, 0.05}, {0.36, -3.1, 0.05}, {0.68, -2.86, 0.04}, {0.9, -2.4}}
	edge := []vec{{0, -3.4}, {0.45, -3.28}, {0.8, -2.94}, {0.9, -2.4}}
	var head shape.Shape
	for i := range len(back) - 1 {
		head = shape.Join(head,
			shape.Fan(mail, grind[i], grind[i+1], back[i+1], back[i]),
			shape.Fan(silver, edge[i], edge[i+1], grind[i+1], grind[i]))
	}
	return shape.Join(backToBack(head.Pair()),
		shape.Tube(iron, 4, ring{-2.6, 0.05, 0.04}, ring{0, 0.05, 0.04}),
		shape.Prism(rust, 0.16, vec{0, -3.02}, vec{0.15, -2.78}, vec{0.08, -2.42}, vec{-0.08, -2.42}, vec{-0.15, -2.78}),
		shape.Box(rust, 0.16, 0.1, 0.14).At(0, -1.3, 0),
		shape.Solid(rust, 8, ring{-0.14, 0.15, 0.15}, ring{0.14, 0.15, 0.15}).Forward())
}

func banner() shape.Shape {
	// strip is a fold of the right half, which ends in a swallow's tail.
	strip := func(c rgb, inner, outer vec) shape.Shape {
		return shape.Fan(c, outer, inner, vec{inner[0], 0, inner[2]}, vec{outer[0], 0, outer[2]})
	}
	cloth := shape.Join(
		strip(crimson, vec{0, -1.9, -0.1}, vec{0.28, -2.1, -0.09}),
		strip(crimson.Times(0.88), vec{0.28, -2.1, -0.09}, vec{0.48, -2.25, -0.04}),
		strip(gold, vec{0.48, -2.25, -0.04}, vec{0.56, -2.3, -0.06}))
	crown := shape.Join(
		shape.Fan(gold, vec{0, -1.15}, vec{0, -0.6}, vec{0.11, -0.92}, vec{0.3, -0.7}, vec{0.23, -1.15}),
		shape.Fan(gold, vec{0, -1.29}, vec{0, -1.2}, vec{0.23, -1.2}, vec{0.23, -1.29}))
	return shape.Join(cloth.TwoSided(), crown.At(0, 0, -0.11),
		shape.Strut(darkOak, 5, vec{0, 0, -0.08}, vec{0.6, 0, -0.08}, 0.04, 0.04),
		shape.Box(gold, 0.06, 0.11, 0.17).At(0.62, 0, -0.055)).Pair()
}
