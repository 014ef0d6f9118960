package main

import "github.com/facet/facet/cmd/game/internal/canvas"

func icons() map[string]canvas.Icon {
	shield := canvas.Polygon(32, 10, 50, 16, 49, 34, 43, 46, 32, 55, 21, 46, 15, 34, 14, 16)
	chevron := func(x float32) canvas.SDF {
		return canvas.Line(x, 18, x+13, 32, 3.8).Union(canvas.Line(x, 46, x+13, 32, 3.8))
	}
	pelt := canvas.Polygon(
		32, 6, 39, 15, 55, 11, 56, 18, 46, 27, 46, 38, 57, 48, 53, 54, 38, 49, 32, 59, 26, 49, 11, 54, 7, 48,
		18, 38, 18, 27, 8, 18, 9, 11, 25, 15)
	flask := canvas.Disc(32, 41, 18).Union(canvas.Line(32, 15, 32, 30, 6.5))
	return map[string]canvas.Icon{
		"bolt": canvas.Badge(navy, blue,
			canvas.Fill(sky, canvas.Polygon(9, 55, 21, 31, 21, 36, 31, 16, 48, 33, 28, 43, 33, 43)),
			canvas.Fill(sky, canvas.Disc(40, 24, 12.5)),
			canvas.Fill(white, canvas.Disc(40, 24, 9).Union(canvas.Polygon(20, 44, 34, 18, 46, 30)))),
		"blast": canvas.Badge(0xa83a14, 0xf07420,
			canvas.Fill(white, canvas.Polygon(17, 46, 8, 29, 21, 34, 18, 15, 28, 27, 32, 8, 36, 27, 46, 15, 43, 34, 56, 29, 47, 46)),
			canvas.Fill(gold, canvas.Polygon(24, 46, 22, 37, 28, 39, 32, 28, 36, 39, 42, 37, 40, 46)),
			canvas.Fill(white, canvas.Line(14, 51, 50, 51, 2.6))),
		"dash": canvas.Badge(0x0d6660, 0x17a58e,
			canvas.Fill(white, chevron(23).Union(chevron(38))),
			canvas.Fill(white, canvas.Line(10, 32, 23, 32, 2).Union(canvas.Line(10, 24, 16, 24, 2)).Union(canvas.Line(10, 40, 16, 40, 2)))),
		"guard": canvas.Badge(0x48299c, 0x7650e0,
			canvas.Fill(white, shield),
			canvas.Fill(gold, shield.Dilate(-4.5)),
			canvas.Fill(white, canvas.Line(32, 20, 32, 43, 2.4).Union(canvas.Line(24, 29, 40, 29, 2.4)))),
		"ore": canvas.Outlined(
			canvas.Fill(basalt, canvas.Polygon(6, 42, 13, 20, 31, 9, 50, 16, 58, 38, 48, 55, 19, 55)),
			canvas.Fill(stone, canvas.Polygon(13, 20, 31, 9, 50, 16, 42, 33, 21, 36)),
			canvas.Fill(orange, canvas.Polygon(36, 39, 46, 33, 52, 41, 43, 50).Union(canvas.Polygon(14, 41, 21, 37, 27, 44, 20, 50))),
			canvas.Fill(gold, canvas.Polygon(24, 21, 33, 15, 40, 22, 31, 30))),
		"hide": canvas.Outlined(canvas.Fill(tan, pelt), canvas.Fill(wood, canvas.Lens(32, 16, 32, 49, 8))),
		"herb": canvas.Outlined(
			canvas.Fill(foliage, canvas.Line(32, 58, 32, 30, 2.4)),
			canvas.Fill(0x3fc060, canvas.Lens(32, 50, 58, 24, 8).Pair()),
			canvas.Fill(mint, canvas.Lens(32, 42, 32, 5, 10)),
			canvas.Fill(needles, canvas.Line(32, 50, 48, 34, 1).Pair().Union(canvas.Line(32, 50, 32, 18, 1)))),
		"crystal": canvas.Outlined(
			canvas.Fill(0x8526d6, canvas.Polygon(34, 57, 43, 32, 57, 25, 57, 40, 44, 57).Pair()),
			canvas.Fill(purple, canvas.Polygon(32, 4, 44, 19, 39, 58, 25, 58, 20, 19)),
			canvas.Fill(lilac, canvas.Polygon(32, 4, 32, 58, 25, 58, 20, 19)),
			canvas.Fill(white, canvas.Polygon(32, 4, 32, 24, 20, 19))),
		"sword": canvas.Outlined(
			canvas.Fill(wood, canvas.Line(11, 53, 22, 42, 3)),
			canvas.Fill(white, canvas.Polygon(19, 37, 46, 9, 58, 6, 55, 18, 27, 45)),
			canvas.Fill(0xa9bcdc, canvas.Polygon(23, 41, 58, 6, 55, 18, 27, 45)),
			canvas.Fill(gold, canvas.Line(14, 33, 31, 50, 3.2).Union(canvas.Disc(10, 54, 4.5)))),
		"armor": canvas.Outlined(
			canvas.Fill(blue, canvas.Polygon(17, 10, 25, 9, 32, 17, 39, 9, 47, 10, 48, 33, 44, 45, 48, 57, 16, 57, 20, 45, 16, 33)),
			canvas.Fill(gold, canvas.Polygon(44, 11, 53, 13, 58, 26, 48, 28).Dilate(1.5).Pair()),
			canvas.Fill(gold, canvas.Line(21, 46, 43, 46, 2.5).Union(canvas.Polygon(32, 23, 38, 31, 32, 39, 26, 31)))),
		"potion": canvas.Outlined(
			canvas.Fill(wood, canvas.Line(32, 9, 32, 12, 5)),
			canvas.Fill(steel, flask.Union(canvas.Line(25, 16, 39, 16, 2.5))),
			canvas.Fill(red, flask.Dilate(-3).Intersect(canvas.Polygon(0, 34, 64, 34, 64, 64, 0, 64))),
			canvas.Fill(white, canvas.Line(23, 40, 25, 47, 2))),
	}
}
