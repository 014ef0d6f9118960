package facade_test

import (
	"io"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
)

func TestASharedTextureIsSavedByAFileThatTheSceneUses(t *testing.T) {
	k := newKit()
	atlas := k.painted().Parts[0].Material.ColorMap.Texture
	twin := must(k.library.Model("twin.gltf"))
	expect.Same(t, twin.Parts[0].Material.ColorMap.Texture, atlas)
	k.NewModelObject("Twin", twin)

	got, again := k.carry(t, &collection{Textures: []*asset.Texture{atlas, atlas.WithSampler(asset.Sampler{})}})
	expect.Equal(t, strings.Contains(saved(t, k.Scene), "painted.gltf"), false)
	expect.Same(t, got.Textures[0], again.painted().Parts[0].Material.ColorMap.Texture)
	expect.Equal(t, got.Textures[1].Sampler(), asset.Sampler{})
}

func TestASharedTextureSavesAlikeWhateverWasLoadedFirst(t *testing.T) {
	k := newKit()
	k.NewGameObject("Shelf", &collection{Textures: []*asset.Texture{k.painted().Parts[0].Material.ColorMap.Texture}})
	text := saved(t, k.Scene)

	again := newKit()
	must(again.library.Model("twin.gltf"))
	expect.NoError(t, again.Load(strings.NewReader(text)))
	expect.Same(t, saved(t, again.Scene), text)
}

func TestASkySavesByItsPath(t *testing.T) {
	k := newKit()
	k.Environment().Sky.Panorama = must(k.library.Panorama("sky.hdr"))
	again := k.reopened(t)
	expect.Same(t, again.Environment().Sky.Panorama, must(again.library.Panorama("sky.hdr")))

	plain := must(asset.NewPanorama(1, 1, make([]mgl32.Vec3, 1)))
	k.Environment().Sky.Panorama = plain
	expect.Error(t, k.Save(io.Discard), "the settings", "Sky.Panorama", "made in code", "WithAsset")

	naming := facade.WithAsset("night", plain)
	k = newKit(naming)
	k.Environment().Sky.Panorama = plain
	expect.Same(t, k.reopened(t, naming).Environment().Sky.Panorama, plain)
}

// addMonitor has a camera draw into a texture, which a material shows as it is and a widget with another sampler.
func addMonitor(s *facade.Scene, target *asset.Texture) *facade.GameObject {
	material := &asset.Material{ColorMap: asset.Map{Texture: target}, Order: -3, Shader: &asset.Shader{Screen: "// nothing"}}
	blocky := target.WithSampler(asset.Sampler{Magnify: asset.Nearest})
	monitor := s.NewGameObject("Monitor", facade.NewMeshRenderer(asset.Plane(), material), facade.NewImage(blocky, 0, 0))
	ecs.Set(s.World(), monitor.Entity(), render.Camera{Target: target})
	return monitor
}

func targetOf(o *facade.GameObject) *asset.Texture {
	return ecs.Read[render.Camera](o.Scene().World()).Of(o.Entity()).Target
}

func expectMonitor(t *testing.T, o *facade.GameObject, width, height int) {
	t.Helper()
	target := targetOf(o)
	expect.Equal(t, target, must(asset.NewRenderTexture(width, height)))
	material := o.GetMeshRenderer().GetMaterial()
	expect.Same(t, material.ColorMap.Texture, target)
	expect.Equal(t, material.Order, -3)
	expect.Equal(t, material.Shader.Screen, "// nothing")
	expect.Same(t, o.GetWidget().GetTexture().Canvas(), target.Canvas())
	expect.Equal(t, o.GetWidget().GetTexture().Sampler(), asset.Sampler{Magnify: asset.Nearest})
}

func TestWhatSharesARenderTextureStillDoesAfterALoad(t *testing.T) {
	named := must(asset.NewRenderTexture(64, 32))
	naming := facade.WithAsset("named", named)
	k := newKit(naming)
	addMonitor(k.Scene, must(asset.NewRenderTexture(64, 32)))
	addMonitor(k.Scene, must(asset.NewRenderTexture(64, 32)))
	addMonitor(k.Scene, named)

	monitors := k.reopened(t, naming).FindAll("Monitor")
	expect.Equal(t, len(monitors), 3)
	for _, monitor := range monitors {
		expectMonitor(t, monitor, 64, 32)
	}
	expect.NotEqual(t, targetOf(monitors[0]).Canvas(), targetOf(monitors[1]).Canvas())
	expect.Same(t, targetOf(monitors[2]), named)

	text := strings.Replace(saved(t, k.Scene), `"Width": 64`, `"Width": 16385`, 1)
	expect.Error(t, newKit(naming).Load(strings.NewReader(text)), "renderTextures", "line", "16384")
}

func TestPrefabsAndSnapshotsKeepRenderTexturesAndSkies(t *testing.T) {
	k := newKit()
	sky := must(k.library.Panorama("sky.hdr"))
	k.Environment().Sky.Panorama = sky
	target := must(asset.NewRenderTexture(8, 4))
	monitor := addMonitor(k.Scene, target)
	copied := k.Instantiate(facade.PrefabOf(monitor), facade.Placement{})
	expectMonitor(t, copied, 8, 4)
	expect.Same(t, targetOf(copied), target)

	hash := k.World().Hash()
	var snapshot ecs.Snapshot
	expect.NoError(t, k.World().Snapshot(&snapshot))
	k.Environment().Sky.Panorama = nil
	withoutSky := k.World().Hash()
	expect.NotEqual(t, withoutSky, hash)
	ecs.Set(k.World(), monitor.Entity(), render.Camera{})
	expect.NotEqual(t, k.World().Hash(), withoutSky)

	expect.NoError(t, k.World().Restore(&snapshot))
	expect.Equal(t, k.World().Hash(), hash)
	expect.Same(t, k.Environment().Sky.Panorama, sky)
	expect.Same(t, targetOf(monitor), target)
}
