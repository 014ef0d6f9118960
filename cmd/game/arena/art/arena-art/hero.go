package main

import (
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
)

// hero has a large head and shoulders, which are most of what a camera above sees.
func hero() *rig.Model {
	m := &rig.Model{}
	m.Add("Hips", "", vec{0, 0.7, 0},
		shape.Tube(gold, 6, ring{0.5, 0.26, 0.21}, ring{0.56, 0.245, 0.195}),
		shape.Tube(blue, 6, ring{0.56, 0.245, 0.195}, ring{0.75, 0.19, 0.15}),
		shape.Solid(bark, 6, ring{0.73, 0.2, 0.165}, ring{0.82, 0.2, 0.165}),
		shape.Plate(gold, 0.13, 0.11).At(0, 0.775, -0.175))
	m.Add("Chest", "Hips", vec{0, 0.8, 0},
		shape.Solid(blue, 6, ring{0.78, 0.17, 0.14}, ring{1.08, 0.26, 0.21}, ring{1.24, 0.19, 0.15}),
		shape.Spike(gold, 4, 0.075, 0.07).Rotate(0, 45, 0).Forward().At(0, 1.05, -0.2))
	m.Add("Head", "Chest", vec{0, 1.23, 0},
		shape.Solid(steel, 8, ring{1.23, 0.17, 0.17}, ring{1.34, 0.215, 0.215}),
		shape.Tube(steel, 8, ring{1.34, 0.215, 0.215}, ring{1.5, 0.215, 0.215}),
		shape.Solid(gold, 8, ring{1.48, 0.235, 0.235}, ring{1.545, 0.235, 0.235}),
		shape.Tube(blue, 8, ring{1.545, 0.21, 0.21}, ring{1.66, 0.14, 0.14}, ring{1.7}),
		shape.Join(shape.Plate(ink, 0.18, 0.09).At(0, 1.425, -0.22), shape.Plate(ink, 0.06, 0.06).At(0, 1.36, -0.22)),
		shape.Plate(ink, 0.11, 0.09).At(-0.037, 1.425, -0.22).Rotate(0, -45, 0).Pair(),
		shape.Plate(sky, 0.045, 0.05).At(0.06, 1.425, -0.225).Pair(),
		shape.Solid(gold, 4, ring{-0.4}, ring{-0.16, 0.06, 0.1}, ring{0.06, 0.05, 0.09}, ring{0.19}).
			Rotate(-78, 0, 0).At(0, 1.72, 0.03))
	m.AddPair("Arm.R", "Chest", vec{0.32, 1.15, 0},
		shape.Solid(gold, 6, ring{-0.05, 0.14, 0.15}, ring{0.06, 0.12, 0.13}, ring{0.13}).Rotate(0, 0, -22).At(0.33, 1.16, 0),
		shape.Tube(navy, 4, ring{0.9, 0.06, 0.06}, ring{1.14, 0.07, 0.07}).At(0.34, 0, 0))
	m.AddPair("Forearm.R", "Arm.R", vec{0.34, 0.94, 0},
		shape.Solid(steel, 4, ring{0.74, 0.06, 0.06}, ring{0.96, 0.085, 0.085}).At(0.34, 0, 0))
	m.AddPair("Hand.R", "Forearm.R", vec{0.34, 0.7, 0}, shape.Box(gold, 0.15, 0.15, 0.15).At(0.34, 0.69, 0))
	m.Add("Sword", "Hand.R", vec{0.34, 0.69, 0}, sword().Forward().At(0.34, 0.69, 0))
	m.AddPair("Thigh.R", "Hips", vec{0.12, 0.66, 0},
		shape.Tube(navy, 4, ring{0.33, 0.075, 0.075}, ring{0.66, 0.085, 0.09}).At(0.125, 0, 0))
	m.AddPair("Shin.R", "Thigh.R", vec{0.125, 0.37, 0},
		shape.Solid(steel, 4, ring{0.1, 0.07, 0.07}, ring{0.39, 0.095, 0.1}).At(0.125, 0, 0),
		shape.Solid(gold, 4, ring{0, 0.095, 0.155}, ring{0.13, 0.08, 0.11}).At(0.125, 0, -0.04))

	collar := vec{0.2, 1.24, 0.17}
	waist := vec{0.33, 0.82, 0.29}
	hem := vec{0.4, 0.42, 0.33}
	edge := vec{0.42, 0.32, 0.34}
	m.Add("Cape", "Chest", vec{0, 1.24, 0.19}, capeBand(blue, collar, waist))
	m.Add("Hem", "Cape", vec{0, 0.82, 0.31}, capeBand(blue, waist.Add(vec{0, 0.03, -0.01}), hem), capeBand(gold, hem, edge))
	m.Loosen("Sword", "Cape", "Hem")
	m.Clips = heroClips()
	return m
}

func sword() shape.Shape {
	blade := shape.Tube(white, 4, ring{0.12, 0.055, 0.055}, ring{0.76, 0.075, 0.075}, ring{0.98}).Rotate(0, 45, 0).Scale(0.6, 1, 1)
	return shape.Join(blade, shape.Box(gold, 0.09, 0.06, 0.34).At(0, 0.12, 0), shape.Solid(bark, 4, ring{-0.16, 0.04, 0.04}, ring{0.1, 0.025, 0.025}))
}

// capeBand is a strip of pleated cloth between two points on its right edge.
func capeBand(c rgb, top, bottom vec) shape.Shape {
	pleat := func(edge vec, across, bulge float32) vec {
		return vec{edge[0] * across, edge[1], edge[2] + edge[0]*bulge}
	}
	return shape.Join(
		shape.Fan(c, pleat(top, 0, 0.06), pleat(bottom, 0, 0.06), pleat(bottom, 0.5, 0.18), pleat(top, 0.5, 0.18)),
		shape.Fan(c, pleat(top, 0.5, 0.18), pleat(bottom, 0.5, 0.18), pleat(bottom, 1, -0.1), pleat(top, 1, -0.1)),
	).Pair().TwoSided()
}
