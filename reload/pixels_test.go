//go:build cgo && linux

package reload_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render/window"
)

const pictureSide = 180

// screen shows a project's scene through a camera that looks at the origin.
type screen struct {
	*project
	offscreen *window.Offscreen
}

func newScreen(p *project) *screen {
	offscreen, err := window.NewOffscreen(pictureSide, pictureSide)
	expect.NoError(p, err)
	p.Cleanup(offscreen.Close)
	p.scene.NewGameObject("Camera", facade.NewCamera()).GetTransform().SetPosition(mgl32.Vec3{0, 0, 3})
	return &screen{p, offscreen}
}

func (s *screen) at(x, y int) color.RGBA {
	s.offscreen.Draw(s.scene.World())
	return s.offscreen.Image().RGBAAt(x, y)
}

func (s *screen) middle() color.RGBA { return s.at(pictureSide/2, pictureSide/2) }

// showsError looks at the right end of the lowest line of errors.
func (s *screen) showsError() bool {
	pixel := s.at(pictureSide-4, pictureSide-3)
	return pixel.R > 80 && pixel.G < 40
}

func (s *screen) waitFor(want color.RGBA) {
	s.Helper()
	s.stepUntil(fmt.Sprint("it shows ", want), func() bool { return s.middle() == want })
}

func TestASavedTextureShows(t *testing.T) {
	bothWays(t, func(p *project) {
		s := newScreen(p)
		material := &asset.Material{ColorMap: asset.Map{Texture: p.texture("wall.png", pngOf(red))}, Unlit: true}
		p.scene.NewGameObject("Wall", facade.NewMeshRenderer(asset.Cube(), material))
		p.watch()
		expect.Equal(p, s.middle(), red)
		p.write("wall.png", pngOf(green))
		s.waitFor(green)

		p.write("wall.png", pngOf(blue)[:40])
		p.stepUntil("the error shows", s.showsError)
		expect.Equal(p, s.middle(), green)
		expect.NoAllocations(p, 5, func() { p.scene.Step(frame) })
		p.write("wall.png", pngOf(blue))
		s.waitFor(blue)
		expect.Equal(p, s.showsError(), false)
	})
}

func TestAStillObjectAndAWidgetAreDrawnAgain(t *testing.T) {
	p := newProject(t, false)
	s := newScreen(p)
	floor := p.scene.NewModelObject("Floor", p.floor())
	floor.GetTransform().SetRotation(mgl32.QuatRotate(mgl32.DegToRad(90), mgl32.Vec3{1, 0, 0}))
	floor.GetModelRenderer().GetModel().Parts[0].Material.Unlit = true
	expect.Equal(t, s.middle(), red)
	p.mustReload("floor.bin", floorAt(5)) // That is behind the camera.
	expect.NotEqual(t, s.middle(), red)

	p.scene.NewGameObject("Icon", facade.NewImage(p.texture("icon.png", pngOf(green)), 100, 100))
	expect.Equal(t, s.middle(), green)
	p.mustReload("icon.png", pngOf(blue))
	expect.Equal(t, s.middle(), blue)
}

// paint has code that only one stage can compile, for each of the three.
const paint = `// Not yet: void changePixel(inout Pixel p) {
vec3 paint() { return %s; }
void cut(Surface s) { if (fwidth(s.uv.x) > 9.0) { discard; } }
void changeVertex(inout Vertex v) { v.position.x += 0.001 * float(gl_VertexID); }
void changeSurface(inout Surface s) { cut(s); s.color = paint(); }
void changePixel(inout Pixel p) { p.color = paint(); }
`

func TestTheLastShaderThatCompiledStays(t *testing.T) {
	uses := map[string]func(*asset.Shader) facade.Component{
		"material": func(shader *asset.Shader) facade.Component {
			return facade.NewMeshRenderer(asset.Cube(), &asset.Material{Shader: shader, Unlit: true})
		},
		"pass": func(shader *asset.Shader) facade.Component { return facade.NewScreenPass(shader) },
	}
	for name, use := range uses {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, name == "pass")
			s := newScreen(p)
			p.scene.NewGameObject("Painted", use(p.shader("paint.glsl", fmt.Sprintf(paint, "vec3(1, 0, 0)"))))
			p.watch()
			expect.Equal(t, s.middle(), red)
			p.write("paint.glsl", fmt.Appendf(nil, paint, "vec3(0, 1, 0)"))
			s.waitFor(green)

			for _, typo := range []string{"purple", "mauve"} {
				p.write("paint.glsl", fmt.Appendf(nil, paint, typo))
				p.stepUntil("the error shows", func() bool { return s.showsError() && strings.Contains(p.notices(), typo) })
				expect.Mentions(t, p.notices(), "paint.glsl", "0:2(")
				expect.Mentions(t, p.log.String(), typo)
				expect.Equal(t, s.middle(), green)
			}
			p.write("paint.glsl", fmt.Appendf(nil, paint, "vec3(0, 0, 1)"))
			s.waitFor(blue)
			expect.Equal(t, s.showsError(), false)
		})
	}
}

// BenchmarkSaveToPicture gives the time from writing a file until a picture shows it.
func BenchmarkSaveToPicture(b *testing.B) {
	p := newProject(b, false)
	s := newScreen(p)
	material := &asset.Material{ColorMap: asset.Map{Texture: p.texture("wall.png", pngOf(red))}, Unlit: true}
	p.scene.NewGameObject("Wall", facade.NewMeshRenderer(asset.Cube(), material))
	p.watch()
	colors := [2]color.RGBA{green, blue}
	for i := 0; b.Loop(); i++ {
		p.write("wall.png", pngOf(colors[i%2]))
		s.waitFor(colors[i%2])
	}
}
