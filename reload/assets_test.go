package reload_test

import (
	"fmt"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/audio"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
)

func TestScriptsFieldsAndAGamesOwnDataGetTheNewAssets(t *testing.T) {
	type decal struct{ Texture *asset.Texture }
	bothWays(t, func(p *project) {
		model := p.model("arm.gltf", arm())
		texture := p.texture("wall.png", pngOf(red))
		script := &keeper{
			Texture: texture,
			Sounds:  []*asset.Sound{nil, p.sound("hum.wav", wavOf(0.25))},
			model:   model,
			byModel: map[*asset.Model][1]*asset.Texture{model: {texture}},
			shared:  &cycle{texture: texture},
		}
		script.shared.next = script.shared
		p.scene.NewGameObject("Keeper", script)
		entity := p.scene.World().Spawn(decal{texture})
		resource := ecs.SetResource(p.scene.World(), decal{texture})

		p.mustReload("wall.png", pngOf(green))
		p.mustReload("arm.gltf", arm(addedClip...))
		p.mustReload("hum.wav", wavOf(0.5))
		texture = p.texture("wall.png", nil)
		expect.Equal(p, colorOf(texture), green)
		expect.Equal(p, script.Sounds[1].Samples()[0], 0.5)
		expect.Equal(p, script.model.Clips[0].Name, "Wave")
		expect.Equal(p, len(script.byModel), 1)
		held := []*asset.Texture{
			script.Texture, script.byModel[script.model][0], script.shared.texture,
			ecs.Get[decal](p.scene.World(), entity).Texture, resource.Texture,
		}
		for _, got := range held {
			expect.Same(p, got, texture)
		}
	})
}

func TestATextureKeepsItsSampler(t *testing.T) {
	bothWays(t, func(p *project) {
		crisp := asset.Sampler{Magnify: asset.Nearest}
		material := &asset.Material{ColorMap: asset.Map{Texture: p.texture("wall.png", pngOf(red)).WithSampler(crisp)}}
		p.scene.NewGameObject("Wall", facade.NewMeshRenderer(asset.Cube(), material))
		runtime.GC() // Nothing holds the texture that was loaded.
		p.mustReload("wall.png", pngOf(green))
		expect.Equal(p, colorOf(material.ColorMap.Texture), green)
		expect.Equal(p, material.ColorMap.Texture.Sampler(), crisp)
		expect.NoAllocations(p, 10, func() { p.scene.Step(frame) })
		expect.Error(p, p.reload("wall.png", pngOf(blue)[:40]), "wall.png")
		expect.Equal(p, colorOf(material.ColorMap.Texture), green)
		p.mustSave()
	})
}

func TestAFileIsKnownThroughALinkedFolder(t *testing.T) {
	p := newProject(t, false)
	script := &keeper{Texture: p.texture("wall.png", pngOf(red))}
	p.scene.NewGameObject("Keeper", script)
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(p.folder, link); err != nil {
		t.Skip(err)
	}
	p.write("wall.png", pngOf(green))
	expect.NoError(t, p.scene.Reload(filepath.Join(link, "wall.png")))
	expect.Equal(t, colorOf(script.Texture), green)
}

func TestASoundGoesOn(t *testing.T) {
	bothWays(t, func(p *project) {
		old := p.sound("hum.wav", wavOf(0.125))
		source := facade.NewAudioSource(old)
		p.scene.NewGameObject("Hum", source)
		source.Play()
		var mixer audio.Mixer
		level := func() float32 {
			out := make([][2]float32, audio.Rate/50)
			for range 3 {
				p.scene.Step(frame)
				mixer.Follow(p.scene.World(), 0)
				mixer.Mix(out)
			}
			return out[len(out)-1][0]
		}
		quiet := level()
		time := source.GetTime()
		expect.Greater(p, quiet, 0)

		p.mustReload("hum.wav", wavOf(0.25))
		expect.Equal(p, source.GetTime(), time)
		expect.Within(p, level(), 2*quiet, 1e-3)
		source.Stop()
		p.scene.PlaySound(old, 1)
		expect.Within(p, level(), 2*quiet, 1e-3)
	})
}

func TestFontsHeightMapsAndPanoramas(t *testing.T) {
	sky := func(exponent byte) []byte {
		return append([]byte("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n"), 128, 128, 128, exponent)
	}
	bothWays(t, func(p *project) {
		font := load(p, "text.ttf", gomono.TTF, asset.LoadFont, (*asset.Library).Font)
		style := facade.NewTextStyle()
		style.SetFont(font)
		p.scene.NewGameObject("Label", style)
		ground := load(p, "ground.png", pngOf(color.Black), asset.LoadHeightMap, (*asset.Library).HeightMap)
		p.scene.NewGameObject("Ground", facade.NewTerrain(ground, nil))
		p.scene.Environment().Sky.Panorama = load(p, "sky.hdr", sky(129), asset.LoadPanorama, (*asset.Library).Panorama)
		p.scene.Step(frame)

		p.mustReload("text.ttf", gobold.TTF)
		p.mustReload("ground.png", pngOf(color.White))
		p.mustReload("sky.hdr", sky(130))
		narrow, _ := style.GetFont().Advance('i')
		expect.Less(p, narrow, 0.4)
		expect.Equal(p, p.groundHeight(), "1.0")
		expect.Within(p, p.scene.Environment().Sky.Panorama.Pixels()[0][0], 2, 0.01)
	})
}

func TestAShaderIsSavedByItsPath(t *testing.T) {
	bothWays(t, func(p *project) {
		const code = "void changePixel(inout Pixel p) { p.color *= %d.0; }"
		pass := facade.NewScreenPass(p.shader("glow.glsl", fmt.Sprintf(code, 2)))
		p.scene.NewGameObject("Glow", pass)
		p.mustReload("glow.glsl", fmt.Appendf(nil, code, 3))
		expect.Error(p, p.reload("glow.glsl", []byte("void changeVertex(inout Vertex v) {}")), "glow.glsl", `"Glow"`, "changePixel")
		expect.Mentions(p, pass.GetShader().Screen, "3.0")
		file, other := p.mustSave()
		expect.Mentions(p, file, `"Shader": {"file": `)
		expect.Same(p, other.Find("Glow").GetScreenPass().GetShader(), pass.GetShader())
	})
}

// BenchmarkFrame gives what looking for old assets adds to each frame, once one has been reloaded.
func BenchmarkFrame(b *testing.B) {
	for _, reloaded := range []bool{false, true} {
		b.Run(fmt.Sprint("reloaded=", reloaded), func(b *testing.B) {
			p := newProject(b, false)
			part := p.floor().Parts[0]
			for range 20_000 {
				p.scene.NewGameObject("Piece", facade.NewMeshRenderer(part.Mesh, part.Material))
			}
			if reloaded {
				p.mustReload("floor.bin", floorAt(2))
			}
			for b.Loop() {
				p.scene.Step(frame)
			}
		})
	}
}

func TestAssetsThatARestoreBringsBackAreRenewed(t *testing.T) {
	bothWays(t, func(p *project) {
		p.scene = p.newScene(facade.WithScriptState())
		script := &keeper{Texture: p.texture("wall.png", pngOf(red))}
		p.scene.NewGameObject("Keeper", script)
		var snapshot systems.Snapshot
		expect.NoError(p, p.scene.Engine().Snapshot(&snapshot))
		p.mustReload("wall.png", pngOf(green))

		expect.NoError(p, p.scene.Engine().Restore(&snapshot))
		p.scene.Step(0)
		expect.Equal(p, colorOf(script.Texture), green)

		expect.NoError(p, p.scene.Engine().Restore(&snapshot))
		expect.NoError(p, p.scene.Engine().WriteState(io.Discard))
		expect.Equal(p, colorOf(script.Texture), green)
	})
}

func TestAStateCanBeWrittenOnceANavigationMeshsSourceIsReloaded(t *testing.T) {
	bothWays(t, func(p *project) {
		ground := facade.NewNavMeshFrom(p.model("arm.gltf", arm()).Parts[0].Mesh, facade.NavSettings{})
		p.scene.NewGameObject("Ground", ground)
		ground.Bake()
		p.mustReload("arm.gltf", arm(addedClip...))
		expect.NoError(p, p.scene.Engine().WriteState(io.Discard))
	})
}
