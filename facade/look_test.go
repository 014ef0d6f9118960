package facade_test

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
)

func TestTheLookAndAScreenPassSurviveAFile(t *testing.T) {
	s := savingScene()
	s.Environment().UseRecommendedLook()
	s.Environment().Exposure = -1.5
	shader := &asset.Shader{Name: "grey", Screen: "void changePixel(inout Pixel p) { p.color = p.color.ggg; }"}
	pass := facade.NewScreenPass(shader)
	pass.SetParams([4]mgl32.Vec4{2: {1, 2, 3, 4}})
	pass.SetOrder(-2)
	s.NewGameObject("eye", facade.NewCamera(), pass)

	file := saved(t, s)
	again := loaded(t, file)
	expect.Equal(t, *again.Environment(), *s.Environment())
	passes := render.NewBuilder(again.World()).Build(8, 8, render.Quality{}).Views[0].Passes
	expect.Equal(t, passes, []render.ScreenPass{{Shader: shader, Params: pass.GetParams(), Order: -2}})

	expect.Error(t, again.Load(strings.NewReader(strings.Replace(file, "-1.5", "99", 1))), "Exposure is 99")
}

func TestAFileNamesItsToneMappingOrNumbersIt(t *testing.T) {
	s := savingScene()
	s.Environment().ToneMapping = render.Filmic
	file := saved(t, s)
	expect.Mentions(t, file, `"ToneMapping": "Filmic"`)
	expect.Equal(t, loaded(t, strings.Replace(file, `"Filmic"`, "1", 1)).Environment().ToneMapping, render.Neutral)
	expect.Error(t, s.Load(strings.NewReader(strings.Replace(file, "Filmic", "Filmik", 1))), "Filmik", "Filmic")
}

func TestAWrongPassTargetOrLookIsRefused(t *testing.T) {
	expect.Panic(t, func() { facade.NewScreenPass(&asset.Shader{Name: "lava", Surface: "x"}) }, `"lava"`, "changePixel")
	expect.Panic(t, func() { facade.NewCamera().SetTarget(&asset.Texture{}) }, "NewRenderTexture")

	s := facade.NewScene()
	s.Environment().Bloom = 2
	expect.Panic(t, func() { render.NewBuilder(s.World()).Build(8, 8, render.Quality{}) }, "Bloom is 2")
}

func TestACameraWithATargetMapsPointsInItsTexture(t *testing.T) {
	s := facade.NewScene()
	camera := s.NewGameObject("eye", facade.NewCamera()).GetCamera()
	texture, err := asset.NewRenderTexture(100, 40)
	expect.NoError(t, err)
	camera.SetTarget(texture)
	point, _ := camera.WorldToScreenPoint(mgl32.Vec3{0, 0, -3})
	expect.Equal(t, point, mgl32.Vec2{50, 20})
}
