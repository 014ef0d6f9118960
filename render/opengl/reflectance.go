//go:build cgo

package opengl

import (
	"math"
	"math/bits"
	"sync"

	"github.com/go-gl/gl/v4.1-core/gl"
)

const (
	reflectanceSide    = 32
	reflectanceSamples = 256
)

// reflectanceTable is the second half of the split sum. For each roughness, and each cosine of the angle to the eye,
// it has the share of even light that GGX reflects in one bounce: what multiplies f0, and what multiplies f90.
var reflectanceTable = sync.OnceValue(func() []float32 {
	var table []float32
	for row := range reflectanceSide {
		for column := range reflectanceSide {
			headOn, grazing := integrateReflectance((float64(column)+0.5)/reflectanceSide, (float64(row)+0.5)/reflectanceSide)
			table = append(table, float32(headOn), float32(grazing))
		}
	}
	return table
})

// integrateReflectance samples halfway vectors from the GGX distribution, at Hammersley points. The normal is +Z.
func integrateReflectance(cosView, roughness float64) (headOn, grazing float64) {
	alphaSquared := math.Pow(roughness, 4)
	sinView := math.Sqrt(1 - cosView*cosView)
	for i := range reflectanceSamples {
		share := (float64(i) + 0.5) / reflectanceSamples
		turn := 2 * math.Pi * float64(bits.Reverse32(uint32(i))) / (1 << 32)
		cosHalf := math.Sqrt((1 - share) / (1 + (alphaSquared-1)*share))
		viewDotHalf := sinView*math.Sqrt(1-cosHalf*cosHalf)*math.Cos(turn) + cosView*cosHalf
		cosLight := 2*viewDotHalf*cosHalf - cosView
		if cosLight <= 0 {
			continue
		}
		smith := cosLight*math.Sqrt(cosView*cosView*(1-alphaSquared)+alphaSquared) +
			cosView*math.Sqrt(cosLight*cosLight*(1-alphaSquared)+alphaSquared)
		weight := 2 * cosLight * viewDotHalf / (smith * cosHalf * reflectanceSamples)
		fresnel := math.Pow(1-viewDotHalf, 5)
		headOn += weight * (1 - fresnel)
		grazing += weight * fresnel
	}
	return headOn, grazing
}

func newReflectanceTexture(struct{}) gpuTexture {
	t := gpuTexture{name: newTexture(gl.TEXTURE_2D), bytes: 4 * reflectanceSide * reflectanceSide}
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RG16F, reflectanceSide, reflectanceSide, 0, gl.RG, gl.FLOAT, gl.Ptr(reflectanceTable()))
	setSampling(gl.TEXTURE_2D, gl.LINEAR, gl.LINEAR)
	return t
}
