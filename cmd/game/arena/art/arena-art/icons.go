package main

func icons() map[string]icon {
	shield := polygon(32, 10, 50, 16, 49, 34, 43, 46, 32, 55, 21, 46, 15, 34, 14, 16)
	chevron := func(x float32) sdf { return line(x, 18, x+13, 32, 3.8).union(line(x, 46, x+13, 32, 3.8)) }
	pelt := polygon(
		32, 6, 39, 15, 55, 11, 56, 18, 46, 27, 46, 38, 57, 48, 53, 54, 38, 49, 32, 59, 26, 49, 11, 54, 7, 48,
		18, 38, 18, 27, 8, 18, 9, 11, 25, 15)
	flask := disc(32, 41, 18).union(line(32, 15, 32, 30, 6.5))
	return map[string]icon{
		"bolt": badge(navy, blue,
			layer{sky, polygon(9, 55, 21, 31, 21, 36, 31, 16, 48, 33, 28, 43, 33, 43)}, layer{sky, disc(40, 24, 12.5)},
			layer{white, disc(40, 24, 9).union(polygon(20, 44, 34, 18, 46, 30))}),
		"blast": badge(0xa83a14, 0xf07420,
			layer{white, polygon(17, 46, 8, 29, 21, 34, 18, 15, 28, 27, 32, 8, 36, 27, 46, 15, 43, 34, 56, 29, 47, 46)},
			layer{gold, polygon(24, 46, 22, 37, 28, 39, 32, 28, 36, 39, 42, 37, 40, 46)}, layer{white, line(14, 51, 50, 51, 2.6)}),
		"dash": badge(0x0d6660, 0x17a58e,
			layer{white, chevron(23).union(chevron(38))},
			layer{white, line(10, 32, 23, 32, 2).union(line(10, 24, 16, 24, 2)).union(line(10, 40, 16, 40, 2))}),
		"guard": badge(0x48299c, 0x7650e0,
			layer{white, shield},
			layer{gold, shield.dilate(-4.5)},
			layer{white, line(32, 20, 32, 43, 2.4).union(line(24, 29, 40, 29, 2.4))}),
		"ore": outlined(
			layer{basalt, polygon(6, 42, 13, 20, 31, 9, 50, 16, 58, 38, 48, 55, 19, 55)},
			layer{stone, polygon(13, 20, 31, 9, 50, 16, 42, 33, 21, 36)},
			layer{orange, polygon(36, 39, 46, 33, 52, 41, 43, 50).union(polygon(14, 41, 21, 37, 27, 44, 20, 50))},
			layer{gold, polygon(24, 21, 33, 15, 40, 22, 31, 30)}),
		"hide": outlined(layer{tan, pelt}, layer{wood, lens(32, 16, 32, 49, 8)}),
		"herb": outlined(
			layer{foliage, line(32, 58, 32, 30, 2.4)},
			layer{0x3fc060, lens(32, 50, 58, 24, 8).pair()},
			layer{mint, lens(32, 42, 32, 5, 10)},
			layer{needles, line(32, 50, 48, 34, 1).pair().union(line(32, 50, 32, 18, 1))}),
		"crystal": outlined(
			layer{0x8526d6, polygon(34, 57, 43, 32, 57, 25, 57, 40, 44, 57).pair()},
			layer{purple, polygon(32, 4, 44, 19, 39, 58, 25, 58, 20, 19)},
			layer{lilac, polygon(32, 4, 32, 58, 25, 58, 20, 19)}, layer{white, polygon(32, 4, 32, 24, 20, 19)}),
		"sword": outlined(
			layer{wood, line(11, 53, 22, 42, 3)},
			layer{white, polygon(19, 37, 46, 9, 58, 6, 55, 18, 27, 45)},
			layer{0xa9bcdc, polygon(23, 41, 58, 6, 55, 18, 27, 45)},
			layer{gold, line(14, 33, 31, 50, 3.2).union(disc(10, 54, 4.5))}),
		"armor": outlined(
			layer{blue, polygon(17, 10, 25, 9, 32, 17, 39, 9, 47, 10, 48, 33, 44, 45, 48, 57, 16, 57, 20, 45, 16, 33)},
			layer{gold, polygon(44, 11, 53, 13, 58, 26, 48, 28).dilate(1.5).pair()},
			layer{gold, line(21, 46, 43, 46, 2.5).union(polygon(32, 23, 38, 31, 32, 39, 26, 31))}),
		"potion": outlined(
			layer{wood, line(32, 9, 32, 12, 5)}, layer{steel, flask.union(line(25, 16, 39, 16, 2.5))},
			layer{red, flask.dilate(-3).intersect(polygon(0, 34, 64, 34, 64, 64, 0, 64))}, layer{white, line(23, 40, 25, 47, 2)}),
	}
}

// lens is a leaf's shape between two tips.
func lens(x0, y0, x1, y1, halfWidth float32) sdf {
	middle := point{x0 + x1, y0 + y1}.Mul(0.5)
	across := point{y1 - y0, x0 - x1}.Mul(0.5)
	radius := (across.Dot(across) + halfWidth*halfWidth) / (2 * halfWidth)
	shift := across.Normalize().Mul(radius - halfWidth)
	a := middle.Add(shift)
	b := middle.Sub(shift)
	return disc(a[0], a[1], radius).intersect(disc(b[0], b[1], radius))
}
