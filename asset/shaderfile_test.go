package asset

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/facet/facet/internal/testutil/expect"
)

func shaderOf(code string) (*Shader, error) {
	return NewLibrary(fstest.MapFS{"a.glsl": {Data: []byte(code)}}).Shader("a.glsl")
}

func TestEachStageGetsOnlyTheFunctionsThatItUses(t *testing.T) {
	const code = "\uFEFF" + `#pragma reach 0.25 // metres
#define SWAY sway()
struct Wave { float height; };
float sway() { return 1.0; }
void cut() { discard; }
/* void changePixel(inout Pixel p) { */
void changeVertex(inout Vertex v) { v.position.x += SWAY; }
#ifdef MASK
void changeSurface(inout Surface s)
{
	if (s.alpha < 0.5) { cut(); }
}
#endif`
	shader, err := shaderOf(code)
	expect.NoError(t, err)
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	expect.Equal(t, words(shader.Vertex), "#pragma reach 0.25 #define SWAY sway() struct Wave { float height; }; "+
		"float sway() { return 1.0; } void changeVertex(inout Vertex v) { v.position.x += SWAY; } #ifdef MASK #endif")
	expect.Mentions(t, shader.Surface, "discard", "changeSurface")
	expect.Equal(t, strings.Contains(shader.Surface, "changeVertex"), false)
	expect.Equal(t, strings.Count(shader.Vertex, "\n"), strings.Count(code, "\n"))
	expect.Equal(t, shader.Screen, "")
	expect.Equal(t, shader.Reach, 0.25)
	expect.Equal(t, shader.Path(), "a.glsl")
	expect.Equal(t, new(*shader).Path(), "")
}

func TestBadShaderFilesAreNamed(t *testing.T) {
	for code, problem := range map[string]string{
		"":                                      "defines none",
		"void main() {}":                        "defines none",
		"\nvoid changePixel(inout Pixel p) { p": "line 2: the { is never closed",
		"}":                                     "line 1: the } has no {",
		"#pragma reach far\nvoid changeVertex(inout Vertex v) {}": `its reach is "far"`,
		strings.Repeat(" ", maxShaderBytes+1):                     "limit",
	} {
		_, err := shaderOf(code)
		expect.Error(t, err, "a.glsl", problem)
	}
}
