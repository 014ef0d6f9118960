//go:build cgo && linux

package window

import (
	"image"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

func passOf(body string) render.ScreenPass {
	return render.ScreenPass{Shader: &asset.Shader{Name: "mine", Screen: "void changePixel(inout Pixel p) {\n" + body + "\n}"}}
}

func TestAScreenPassReadsColourDepthAndPosition(t *testing.T) {
	quarters := mapOf(t, 2, red.Vec4(1), green.Vec4(1), blue.Vec4(1), white.Vec4(1)).Texture
	for body, want := range map[string][2]mgl32.Vec3{
		"p.color = p.color.bgr;":                               {blue, {0.6, 0.4, 0.2}},
		"p.color = colorAt(1.0 - p.uv);":                       {background, red},
		"p.color = vec3(p.depth / 8.0);":                       {grey(0.25), white},
		"p.color = vec3(depthAt(1.0 - p.uv) / 8.0);":           {white, grey(0.25)},
		"p.color = vec3(p.background);":                        {{}, white},
		"p.color = p.position * vec3(-0.5, 0.25, -0.25);":      {shown(times(seenAt(16, 16, 2), mgl32.Vec3{-0.5, 0.25, -0.25})), blue},
		"p.color = texture(colorMap, p.uv).rgb * params[1].r;": {shown(red.Mul(0.5)), grey(0.5)},
		"p.color = vec3(viewSize() / 128.0, 0.0);":             {shown(mgl32.Vec3{0.5, 0.5, 0}), shown(mgl32.Vec3{0.5, 0.5, 0})},
	} {
		t.Run(body, func(t *testing.T) {
			w := darkStage()
			addCard(t, w, image.Rect(0, 0, 32, 32), 2, asset.Material{Color: red, Unlit: true})
			pass := passOf(body)
			pass.Params[1][0] = 0.5
			pass.Texture = quarters
			w.Spawn(pass)
			picture, _ := draw(t, w)
			expectPixel(t, picture, 16, 16, want[0])
			expectPixel(t, picture, 47, 47, want[1])
		})
	}
}

func TestScreenPassesRunInOrderForTheirOwnCameras(t *testing.T) {
	w := systems.NewEngine().World()
	*render.EnvironmentOf(w) = render.Environment{Exposure: -1}
	w.Spawn(render.Camera{Viewport: render.Viewport{Width: 0.5, Height: 1}}, passOf("p.color.g = 2.0 * p.uv.x;"))
	w.Spawn(render.Camera{Viewport: render.Viewport{Left: 0.5, Width: 0.5, Height: 1}, IgnoredLayers: 1 << 3})
	last := passOf("p.color.r /= 8.0;")
	last.Order = 1
	w.Spawn(last)
	w.Spawn(passOf("p.color.r = 4.0;"))
	w.Spawn(passOf("p.color.b = 2.0;"), transform.Layer(3))
	picture, _ := draw(t, w)
	expectPixel(t, picture, 16, 32, shown(mgl32.Vec3{0.25, 16.5 / 32, 1}))
	expectPixel(t, picture, 48, 32, shown(mgl32.Vec3{0.25, 0, 0}))
}

func TestAPassThatDoesNotCompileIsLoggedOnceAndSkipped(t *testing.T) {
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	w := darkStage()
	broken := passOf("p.color = heat;")
	w.Spawn(broken)
	w.Spawn(passOf("p.color = p.color.bgr;"))
	o := newPicture(t)
	o.Draw(w)
	o.Draw(w)
	expectPixel(t, o.Image(), 32, 32, mgl32.Vec3{0.6, 0.4, 0.2})
	expect.Equal(t, strings.Count(logged.String(), "\n"), 1)
	expect.Mentions(t, logged.String(), `"mine"`, "heat", "skipped")
	expect.Error(t, o.CheckShader(broken.Shader), `"mine"`, ":2(", "heat")
}
