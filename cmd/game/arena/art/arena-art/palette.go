package main

import "math"

// rgb is an sRGB colour, 0xRRGGBB.
type rgb uint32

const (
	white rgb = 0xffffff
	ink   rgb = 0x1d1830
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

func (c rgb) channels() vec {
	return vec{float32(c >> 16), float32(c >> 8 & 255), float32(c & 255)}.Mul(1.0 / 255)
}

// linear is the colour as glTF wants it at a vertex.
func (c rgb) linear() vec {
	v := c.channels()
	for i, x := range v {
		v[i] = x / 12.92
		if x > 0.04045 {
			v[i] = float32(math.Pow((float64(x)+0.055)/1.055, 2.4))
		}
	}
	return v
}
