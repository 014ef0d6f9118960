// Package srgb has the colours of generated art.
package srgb

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Color is 0xRRGGBB.
type Color uint32

// Channels gives red, green and blue from 0 to 1.
func (c Color) Channels() mgl32.Vec3 {
	return mgl32.Vec3{float32(c >> 16), float32(c >> 8 & 255), float32(c & 255)}.Mul(1.0 / 255)
}

// Linear is the colour as glTF wants it at a vertex.
func (c Color) Linear() mgl32.Vec3 {
	v := c.Channels()
	for i, x := range v {
		v[i] = x / 12.92
		if x > 0.04045 {
			v[i] = float32(math.Pow((float64(x)+0.055)/1.055, 2.4))
		}
	}
	return v
}

// Times makes the colour darker, or lighter up to white.
func (c Color) Times(factor float32) Color {
	var result Color
	for _, channel := range c.Channels() {
		result = result<<8 | Color(min(channel*factor, 1)*255+0.5)
	}
	return result
}
