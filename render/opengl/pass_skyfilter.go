//go:build cgo

package opengl

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

const (
	skyCubeSide = 256
	// skyLevels is how many mipmaps hold the sky as ever rougher surfaces reflect it. The last is also the light that a matt one gets.
	skyLevels = 6
)

var (
	gradientCubeProgram = screenProgram("skyfilter.frag", "GRADIENT")
	panoramaCubeProgram = screenProgram("skyfilter.frag", "PANORAMA")
	roughenProgram      = screenProgram("skyfilter.frag", "ROUGHEN")

	// A panorama may have a sun, which takes many samples to spread evenly. The levels with the most have the fewest texels.
	panoramaSamples = [skyLevels]int32{1, 64, 384, 1024, 2048, 2048}
	gradientSamples = [skyLevels]int32{1, 8, 16, 32, 64, 128}
)

// filteredSky is a sky, made ready to light surfaces.
//
// For the built-in sky, whose key is nil, the channels are how much of the zenith, the horizon and the ground
// a direction has. So its colours can change in every frame at no cost.
type filteredSky struct {
	panorama gpuTexture
	cube     uint32
	// brightness is what the panorama was divided by, to fit the range of its texture.
	brightness float32
}

func (s filteredSky) size() (objects, bytes int) {
	const cubeBytes = 6 * skyCubeSide * skyCubeSide * 8 * 4 / 3
	return countObjects(s.panorama.name, s.cube), s.panorama.bytes + cubeBytes
}

func (s filteredSky) free() {
	s.panorama.free()
	deleteObject(gl.DeleteTextures, s.cube)
}

func hasImageLight(environment *render.Environment) bool {
	return environment.ImageLight || environment.Sky.Panorama != nil
}

// filterSky binds the textures for image light, and makes them when a sky is first seen.
func (r *Renderer) filterSky(f *frame) {
	if !hasImageLight(&f.list.Environment) {
		return
	}
	panorama := f.list.Environment.Sky.Panorama
	sky := r.skies.find(panorama, &r.memory)
	if sky == nil {
		sky = r.skies.add(panorama, r.newFilteredSky(panorama), &r.memory)
	}
	r.sky = *sky
	bindUnit(panoramaUnit, gl.TEXTURE_2D, sky.panorama.name)
	bindUnit(skyCubeUnit, gl.TEXTURE_CUBE_MAP, sky.cube)
	bindUnit(reflectanceUnit, gl.TEXTURE_2D, r.reflectance.findOrReplace(struct{}{}, newReflectanceTexture, &r.memory).name)
}

func (r *Renderer) newFilteredSky(panorama *asset.Panorama) filteredSky {
	framebuffer := genObject(gl.GenFramebuffers)
	defer deleteObject(gl.DeleteFramebuffers, framebuffer)
	beginFilter()

	var sky filteredSky
	source := gradientCubeProgram
	samples := &gradientSamples
	if panorama != nil {
		source = panoramaCubeProgram
		samples = &panoramaSamples
		sky.panorama, sky.brightness = uploadPanorama(panorama)
		bindUnit(panoramaUnit, gl.TEXTURE_2D, sky.panorama.name)
	}

	sharp := newSkyCube(1)
	defer deleteObject(gl.DeleteTextures, sharp)
	r.drawCubeLevel(r.use(source), framebuffer, sharp, 0)
	bindUnit(skyCubeUnit, gl.TEXTURE_CUBE_MAP, sharp)
	gl.GenerateMipmap(gl.TEXTURE_CUBE_MAP)

	sky.cube = newSkyCube(skyLevels)
	gl.TexParameteri(gl.TEXTURE_CUBE_MAP, gl.TEXTURE_MAX_LEVEL, skyLevels-1)
	p := r.use(roughenProgram)
	for level, count := range samples {
		p.setFloat("roughness", float32(level)/(skyLevels-1))
		p.setInt("samples", count)
		r.drawCubeLevel(p, framebuffer, sky.cube, level)
	}
	return sky
}

func newSkyCube(levels int32) uint32 {
	name := newTexture(gl.TEXTURE_CUBE_MAP)
	for level := range levels {
		for face := range uint32(6) {
			gl.TexImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X+face, level, gl.RGBA16F, skyCubeSide>>level, skyCubeSide>>level, 0, gl.RGBA, gl.FLOAT, nil)
		}
	}
	setSampling(gl.TEXTURE_CUBE_MAP, gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR)
	return name
}

func (r *Renderer) drawCubeLevel(p *program, framebuffer, cube uint32, level int) {
	bindFramebuffer(framebuffer, image.Rect(0, 0, skyCubeSide>>level, skyCubeSide>>level))
	for face := range int32(6) {
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_CUBE_MAP_POSITIVE_X+uint32(face), cube, int32(level))
		p.setInt("face", face)
		r.fillViewport()
	}
}

// uploadPanorama divides the light by a brightness, if a sun would be too much for half floats.
func uploadPanorama(panorama *asset.Panorama) (t gpuTexture, brightness float32) {
	brightness = 1
	for _, pixel := range panorama.Pixels() {
		brightness = max(brightness, pixel[0]/brightestLight, pixel[1]/brightestLight, pixel[2]/brightestLight)
	}
	width, height := panorama.Size()
	t = gpuTexture{name: newTexture(gl.TEXTURE_2D), bytes: width * height * 8 * 4 / 3}
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA16F, int32(width), int32(height), 0, gl.RGB, gl.FLOAT, nil)

	row := make([]float32, 0, 3*width)
	for y := range height {
		row = row[:0]
		for _, pixel := range panorama.Pixels()[y*width:][:width] {
			row = append(row, pixel[0]/brightness, pixel[1]/brightness, pixel[2]/brightness)
		}
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, int32(y), int32(width), 1, gl.RGB, gl.FLOAT, gl.Ptr(row))
	}
	gl.GenerateMipmap(gl.TEXTURE_2D)
	setSampling(gl.TEXTURE_2D, gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.REPEAT)
	return t, brightness
}
