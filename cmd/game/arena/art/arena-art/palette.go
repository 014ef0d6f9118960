package main

import "github.com/facet/facet/cmd/game/internal/canvas"

const (
	white rgb = 0xffffff
	ink   rgb = canvas.Ink
	ivory rgb = 0xfff0cf

	blue     rgb = 0x2468f5
	navy     rgb = 0x1c3796
	sky      rgb = 0x6fdcff
	gold     rgb = 0xffc226
	steel    rgb = 0xdce6f5
	red      rgb = 0xe8352c
	wine     rgb = 0x8f1c38
	orange   rgb = 0xff8a3a
	fur      rgb = 0x9483b0
	darkFur  rgb = 0x4f3c78
	paleFur  rgb = 0xd5cbe3
	purple   rgb = 0xb83cff
	lilac    rgb = 0xe79bff
	basalt   rgb = 0x7d768c
	pumice   rgb = 0xaba4b8
	slate    rgb = 0x524a66
	stone    rgb = 0x9a9894
	marble   rgb = 0xddd2b8
	bark     rgb = 0x74492b
	wood     rgb = 0xa55f2a
	tan      rgb = 0xdca468
	needles  rgb = 0x1f6f4a
	foliage  rgb = 0x3f8f35
	moss     rgb = 0x86b83c
	mint     rgb = 0x6cf08c
	blossoms rgb = 0xff9ec4
)
