package main

import "github.com/facet/facet/cmd/game/internal/canvas"

func icons() map[string]canvas.Icon {
	darkGold := gold.Times(0.75)
	flask := canvas.Disc(32, 41, 18).Union(canvas.Line(32, 16, 32, 30, 6))
	return map[string]canvas.Icon{
		"key": canvas.Outlined(
			canvas.Fill(darkGold, canvas.Line(52, 52, 44, 58, 3).Union(canvas.Line(44, 44, 37, 50, 3))),
			canvas.Fill(gold, canvas.Line(24, 24, 54, 54, 3.8).Union(canvas.Disc(20, 20, 14))),
			canvas.Fill(darkGold, canvas.Disc(20, 20, 9)),
			canvas.Fill(elixir, canvas.Polygon(20, 13, 27, 20, 20, 27, 13, 20))),
		"potion": canvas.Outlined(
			canvas.Fill(cork, canvas.Polygon(26, 5, 38, 5, 37, 14, 27, 14)),
			canvas.Fill(0xc9e2ea, flask.Union(canvas.Line(25, 15, 39, 15, 2.6))),
			canvas.Fill(elixir, flask.Dilate(-2.5).Intersect(canvas.Disc(32, 90, 58))),
			canvas.Fill(white, canvas.Lens(22, 37, 25, 50, 2).Union(canvas.Disc(38, 42, 1.8)))),
		"relic": canvas.Outlined(
			canvas.Fill(spirit, canvas.Polygon(32, 3, 42, 15, 32, 30, 22, 15)),
			canvas.Fill(white, canvas.Polygon(32, 3, 32, 22, 22, 15)),
			canvas.Fill(darkGold, canvas.Line(32, 40, 32, 54, 3.5)),
			canvas.Fill(gold, canvas.Polygon(12, 23, 52, 23, 48, 36, 38, 44, 26, 44, 16, 36)),
			canvas.Fill(gold, canvas.Polygon(27, 52, 37, 52, 46, 60, 18, 60)),
			canvas.Fill(crimson, canvas.Disc(32, 33, 4))),
		"sword": canvas.Outlined(
			canvas.Fill(leather, canvas.Line(10, 54, 21, 43, 3)),
			canvas.Fill(silver, canvas.Polygon(19, 38, 47, 8, 59, 5, 56, 17, 26, 45)),
			canvas.Fill(mail.Times(1.3), canvas.Polygon(22, 42, 59, 5, 56, 17, 26, 45)),
			canvas.Fill(gold, canvas.Line(13, 33, 31, 51, 3).Union(canvas.Disc(9, 55, 4.2))),
			canvas.Fill(blue, canvas.Disc(22, 42, 3.6))),
	}
}
