package display_test

import (
	"image"
	"testing"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/display"
	"github.com/facet/facet/systems"
)

func picture(t *testing.T, side int) *asset.Texture {
	texture, err := asset.NewTexture(image.NewNRGBA(image.Rect(0, 0, side, 8)), asset.Sampler{})
	expect.NoError(t, err)
	return texture
}

func TestARefusedSettingChangesNothing(t *testing.T) {
	d := display.Of(ecs.NewWorld())
	drawnInto, err := asset.NewRenderTexture(8, 8)
	expect.NoError(t, err)
	expect.Error(t, d.SetMode(display.Mode{Width: 1920, Height: 1080, RefreshRate: 75}), "1920x1080, 75 Hz", "1280x720, 60 Hz")
	expect.Error(t, d.SetSize(0, 720), "0x720", "1 to 16384")
	expect.Error(t, d.SetSize(16385, 720), "1 to 16384")
	expect.Error(t, d.SetQuality(render.Quality{Samples: 99}), "99 samples")
	expect.Error(t, d.SetIcon(picture(t, 1025)), "1025x8", "1024")
	expect.Error(t, d.SetIcon(drawnInto), "no pixels")
	expect.Error(t, d.SetCursorPicture(picture(t, 257), image.Point{}), "256")
	expect.Error(t, d.SetCursorPicture(picture(t, 8), image.Pt(8, 0)), "hotspot")

	window := display.Settings{Width: 300, Height: 200, NoVSync: true}
	next, err := d.Sync(window, nil)
	expect.NoError(t, err)
	expect.Same(t, next, window)
}

func TestAWindowGetsEachChangeOnceAndThenHasTheLastWord(t *testing.T) {
	d := display.Of(ecs.NewWorld())
	want := display.Settings{
		Fullscreen: true, Mode: display.Mode{Width: 1920, Height: 1080}, Width: 640, Height: 480, NoVSync: true,
		Quality: render.Quality{Samples: 2}, Icon: picture(t, 1024), CursorPicture: picture(t, 256), Hotspot: image.Pt(255, 7),
	}
	d.SetFullscreen(true)
	d.SetVSync(false)
	expect.NoError(t, d.SetMode(want.Mode))
	expect.NoError(t, d.SetSize(640, 480))
	expect.NoError(t, d.SetQuality(want.Quality))
	expect.NoError(t, d.SetIcon(want.Icon))
	expect.NoError(t, d.SetCursorPicture(want.CursorPicture, want.Hotspot))
	modes := []display.Mode{{Width: 1920, Height: 1080, RefreshRate: 144}}
	next, err := d.Sync(display.Settings{}, modes)
	expect.NoError(t, err)
	expect.Same(t, next, want)
	expect.Equal(t, d.Modes(), modes)

	_, err = d.Sync(display.Settings{Width: 900, Height: 700}, modes)
	expect.NoError(t, err)
	width, height := d.Size()
	expect.Equal(t, []any{width, height, d.Fullscreen(), d.VSync()}, []any{900, 700, false, true})
}

func TestAModeThatTheRealScreenLacksIsLeftOut(t *testing.T) {
	d := display.Of(ecs.NewWorld())
	expect.NoError(t, d.SetMode(d.Modes()[1]))
	_, err := d.Sync(display.Settings{}, []display.Mode{{Width: 1280, Height: 800, RefreshRate: 90}})
	expect.Error(t, err, "1920x1080", "1280x800, 90 Hz")
	expect.Equal(t, d.Mode(), display.Mode{})
}

func TestSettingsOutlastRestoreAndChangeSceneAndStayOutOfTheHash(t *testing.T) {
	scene := facade.NewScene()
	var saved systems.Snapshot
	expect.NoError(t, scene.Engine().Snapshot(&saved))
	hash := scene.Engine().Hash()
	scene.Display().SetFullscreen(true)
	expect.Equal(t, scene.Engine().Hash(), hash)
	expect.NoError(t, scene.Engine().Restore(&saved))
	scene.ChangeScene(func(*facade.Scene) {})
	scene.Step(0)
	expect.Equal(t, scene.Display().Fullscreen(), true)
}
