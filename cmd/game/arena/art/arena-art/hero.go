package main

// hero has a large head and shoulders, which are most of what a camera above sees.
func hero() *model {
	m := &model{}
	m.add("Hips", "", vec{0, 0.7, 0},
		tube(gold, 6, ring{0.5, 0.26, 0.21}, ring{0.56, 0.245, 0.195}),
		tube(blue, 6, ring{0.56, 0.245, 0.195}, ring{0.75, 0.19, 0.15}),
		solid(bark, 6, ring{0.73, 0.2, 0.165}, ring{0.82, 0.2, 0.165}),
		plate(gold, 0.13, 0.11).at(0, 0.775, -0.175))
	m.add("Chest", "Hips", vec{0, 0.8, 0},
		solid(blue, 6, ring{0.78, 0.17, 0.14}, ring{1.08, 0.26, 0.21}, ring{1.24, 0.19, 0.15}),
		spike(gold, 4, 0.075, 0.07).rotate(0, 45, 0).forward().at(0, 1.05, -0.2))
	m.add("Head", "Chest", vec{0, 1.23, 0},
		solid(steel, 8, ring{1.23, 0.17, 0.17}, ring{1.34, 0.215, 0.215}),
		tube(steel, 8, ring{1.34, 0.215, 0.215}, ring{1.5, 0.215, 0.215}),
		solid(gold, 8, ring{1.48, 0.235, 0.235}, ring{1.545, 0.235, 0.235}),
		tube(blue, 8, ring{1.545, 0.21, 0.21}, ring{1.66, 0.14, 0.14}, ring{y: 1.7}),
		join(plate(ink, 0.18, 0.09).at(0, 1.425, -0.22), plate(ink, 0.06, 0.06).at(0, 1.36, -0.22)),
		plate(ink, 0.11, 0.09).at(-0.037, 1.425, -0.22).rotate(0, -45, 0).pair(),
		plate(sky, 0.045, 0.05).at(0.06, 1.425, -0.225).pair(),
		solid(gold, 4, ring{y: -0.4}, ring{-0.16, 0.06, 0.1}, ring{0.06, 0.05, 0.09}, ring{y: 0.19}).
			rotate(-78, 0, 0).at(0, 1.72, 0.03))
	m.addPair("Arm.R", "Chest", vec{0.32, 1.15, 0},
		solid(gold, 6, ring{-0.05, 0.14, 0.15}, ring{0.06, 0.12, 0.13}, ring{y: 0.13}).rotate(0, 0, -22).at(0.33, 1.16, 0),
		tube(navy, 4, ring{0.9, 0.06, 0.06}, ring{1.14, 0.07, 0.07}).at(0.34, 0, 0))
	m.addPair("Forearm.R", "Arm.R", vec{0.34, 0.94, 0},
		solid(steel, 4, ring{0.74, 0.06, 0.06}, ring{0.96, 0.085, 0.085}).at(0.34, 0, 0))
	m.addPair("Hand.R", "Forearm.R", vec{0.34, 0.7, 0}, box(gold, 0.15, 0.15, 0.15).at(0.34, 0.69, 0))
	m.add("Sword", "Hand.R", vec{0.34, 0.69, 0}, sword().forward().at(0.34, 0.69, 0))
	m.addPair("Thigh.R", "Hips", vec{0.12, 0.66, 0},
		tube(navy, 4, ring{0.33, 0.075, 0.075}, ring{0.66, 0.085, 0.09}).at(0.125, 0, 0))
	m.addPair("Shin.R", "Thigh.R", vec{0.125, 0.37, 0},
		solid(steel, 4, ring{0.1, 0.07, 0.07}, ring{0.39, 0.095, 0.1}).at(0.125, 0, 0),
		solid(gold, 4, ring{0, 0.095, 0.155}, ring{0.13, 0.08, 0.11}).at(0.125, 0, -0.04))

	collar := vec{0.2, 1.24, 0.17}
	waist := vec{0.33, 0.82, 0.29}
	hem := vec{0.4, 0.42, 0.33}
	edge := vec{0.42, 0.32, 0.34}
	m.add("Cape", "Chest", vec{0, 1.24, 0.19}, capeBand(blue, collar, waist))
	m.add("Hem", "Cape", vec{0, 0.82, 0.31}, capeBand(blue, waist.Add(vec{0, 0.03, -0.01}), hem), capeBand(gold, hem, edge))
	m.loosen("Sword", "Cape", "Hem")
	m.clips = heroClips()
	return m
}

func sword() shape {
	blade := tube(white, 4, ring{0.12, 0.055, 0.055}, ring{0.76, 0.075, 0.075}, ring{y: 0.98}).rotate(0, 45, 0).scale(0.6, 1, 1)
	return join(blade, box(gold, 0.09, 0.06, 0.34).at(0, 0.12, 0), solid(bark, 4, ring{-0.16, 0.04, 0.04}, ring{0.1, 0.025, 0.025}))
}

// capeBand is a strip of pleated cloth between two points on its right edge.
func capeBand(c rgb, top, bottom vec) shape {
	pleat := func(edge vec, across, bulge float32) vec {
		return vec{edge[0] * across, edge[1], edge[2] + edge[0]*bulge}
	}
	return join(
		fan(c, pleat(top, 0, 0.06), pleat(bottom, 0, 0.06), pleat(bottom, 0.5, 0.18), pleat(top, 0.5, 0.18)),
		fan(c, pleat(top, 0.5, 0.18), pleat(bottom, 0.5, 0.18), pleat(bottom, 1, -0.1), pleat(top, 1, -0.1)),
	).pair().twoSided()
}
