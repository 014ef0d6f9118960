package main

import (
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
)

func hero() *rig.Model {
	knight := body{
		scale:     1,
		shoulderX: 0.3,
		hipX:      0.115,
		hips: shape.Join(
			shape.Tube(gold, 8, ring{0.68, 0.255, 0.21}, ring{0.72, 0.247, 0.203}),
			shape.Solid(blue, 8, ring{0.72, 0.247, 0.203}, ring{0.93, 0.18, 0.14}),
			shape.Solid(leather, 8, ring{0.92, 0.195, 0.155}, ring{1, 0.19, 0.15}),
			shape.Box(gold, 0.1, 0.1, 0.03).At(0, 0.96, -0.16)),
		chest: shape.Join(
			shape.Solid(steel, 8, ring{0.97, 0.165, 0.13}, ring{1.22, 0.235, 0.19}, ring{1.36, 0.23, 0.16}, ring{1.42, 0.12, 0.1}),
			shape.Blade(gold, 0.08, vec{}, vec{0, -0.09}, vec{0.06}, vec{0, 0.08}, vec{-0.06}).At(0, 1.23, -0.185),
			shape.Solid(blue, 8, ring{1.37, 0.19, 0.17}, ring{1.45, 0.15, 0.15})),
		head: helmet(),
		cape: cloak(blue, vec{0, 0.62, 0.28}, vec{0.11, 0.6, 0.33}, vec{0.22, 0.63, 0.27}, vec{0.32, 0.66, 0.29}),
		arm: shape.Join(pauldron(steel, gold),
			shape.Tube(mail, 6, ring{elbowY - 0.02, 0.055, 0.055}, ring{shoulderY, 0.068, 0.068})),
		forearm: vambrace(steel),
		hand:    shape.Box(leather, 0.11, 0.13, 0.125).At(0, wristY-0.05, 0),
		thigh:   shape.Tube(mail, 6, ring{kneeY - 0.02, 0.07, 0.075}, ring{0.68, 0.082, 0.09}, ring{hipY, 0.055, 0.06}),
		shin:    greave(steel, leather),
		weapon: shape.Join(swordBlade(silver, 0.065, 1),
			shape.Prism(gold, 0.055, vec{-0.13, 0.075}, vec{0.13, 0.075}, vec{0.17, 0.135}, vec{-0.17, 0.135}),
			shape.Tube(darkOak, 4, ring{-0.11, 0.02, 0.02}, ring{0.08, 0.02, 0.02}),
			shape.Box(gold, 0.06, 0.06, 0.06).At(0, -0.12, 0)),
		shield: heaterShield(),
	}
	return knight.rigged(heroClips())
}

func helmet() shape.Shape {
	const front = -0.163
	slit := shape.Plate(shadow, 0.134, 0.045).At(0, 1.595, front)
	return shape.Join(
		shape.Solid(steel, 8, ring{1.43, 0.14, 0.14}, ring{1.48, 0.16, 0.16}, ring{1.64, 0.16, 0.16}),
		shape.Solid(gold, 8, ring{1.635, 0.17, 0.17}, ring{1.665, 0.17, 0.17}),
		shape.Tube(steel, 8, ring{1.665, 0.158, 0.158}, ring{1.73, 0.11, 0.11}, ring{1.76}),
		slit, slit.Rotate(0, 45, 0).Pair(), shape.Plate(shadow, 0.035, 0.09).At(0, 1.53, front),
		shape.Blade(crimson, 0.11, vec{0.1, 1.76},
			vec{-0.08, 1.73}, vec{0.12, 1.69}, vec{0.27, 1.54}, vec{0.29, 1.7}, vec{0.18, 1.81}, vec{0.02, 1.84}).Rotate(0, -90, 0))
}

func heaterShield() shape.Shape {
	outline := []vec{{0, -0.36}, {0.17, -0.2}, {0.24, 0.02}, {0.24, 0.25}, {0, 0.29}, {-0.24, 0.25}, {-0.24, 0.02}, {-0.17, -0.2}}
	chevron := shape.Fan(white, vec{0, 0.02}, vec{0, 0.14}, vec{0.19, -0.02}, vec{0.16, -0.12}).Pair()
	return shape.Join(shape.Prism(gold, 0.03, outline...), shape.Prism(blue, 0.05, outline...).Scale(0.85, 0.87, 1), chevron.At(0, 0, -0.03))
}

func pauldron(plate, edge rgb) shape.Shape {
	brim := ring{-0.03, 0.125, 0.135}
	return shape.Join(
		shape.Solid(edge, 6, ring{-0.065, 0.13, 0.14}, brim),
		shape.Tube(plate, 6, brim, ring{0.055, 0.09, 0.1}, ring{0.09}),
	).Rotate(0, 0, -24).At(0.005, shoulderY+0.02, 0)
}

func vambrace(plate rgb) shape.Shape {
	return shape.Solid(plate, 6, ring{wristY, 0.055, 0.055}, ring{elbowY - 0.03, 0.078, 0.078}, ring{elbowY + 0.04, 0.05, 0.05})
}

func greave(plate, boot rgb) shape.Shape {
	return shape.Join(
		shape.Solid(plate, 6, ring{0.1, 0.062, 0.066}, ring{kneeY - 0.05, 0.088, 0.095}, ring{kneeY + 0.05, 0.06, 0.07}),
		shape.Solid(boot, 4, ring{0, 0.078, 0.145}, ring{0.06, 0.078, 0.14}).At(0, 0, -0.05),
		shape.Solid(boot, 4, ring{0.06, 0.078, 0.115}, ring{0.15, 0.07, 0.075}).At(0, 0, -0.015))
}
