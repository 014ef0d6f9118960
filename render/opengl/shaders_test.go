//go:build cgo

package opengl

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
)

// These are the least that OpenGL 4.1 guarantees.
const (
	samplersPerStage  = 16
	vertexAttributes  = 16
	uniformBlockBytes = 16384
	varyingVectors    = 15
	textureUnits      = 80
	bufferTexels      = 65536
	textureLayers     = 2048
)

var gameShader = &asset.Shader{
	Vertex:  "void changeVertex(inout Vertex v) { v.position.y += params[0].x * time; }",
	Surface: "void changeSurface(inout Surface s) { s.color *= texture(colorMap, s.uv).rgb; }",
	Screen:  "void changePixel(inout Pixel p) { p.color = colorAt(p.uv) * depthAt(p.uv) / viewSize().x; }",
}

// everyProgram returns each of the engine's fixed programs, and variants of the surface shader: with each feature, with all, and with random ones.
func everyProgram(t *testing.T) map[string]programCode {
	programs := map[string]programCode{"a screen pass": screenPassCode(gameShader)}
	sources := []programSource{
		lineProgram, plainUIProgram, shapedUIProgram, texturedUIProgram,
		gradientSkyProgram, panoramaSkyProgram, gradientCubeProgram, panoramaCubeProgram, roughenProgram,
		occlusionProgram, blurOcclusionProgram, upsampleOcclusionProgram, blackProgram,
		brightPartsProgram, downsampleProgram, upsampleProgram, toneMapProgram, toneMapSamplesProgram,
		outlineRowsProgram, outlineColumnsProgram,
	}
	for _, source := range sources {
		programs[source.fragment+" "+source.macro] = source.code()
	}
	files, err := shaderFiles.ReadDir("shaders")
	expect.NoError(t, err)
	for _, file := range files {
		name := file.Name()
		listed := slices.ContainsFunc(sources, func(s programSource) bool { return s.fragment == name })
		if strings.HasSuffix(name, ".frag") && !listed && name != "surface.frag" && name != "screenpass.frag" {
			t.Errorf("no program in this test has %s", name)
		}
	}

	const lit = (oneCascade-1)&^(isUnlit|isMatt|isShadowPass|isDepthPass|isOutlinePass) | render.MaxCascades*oneCascade
	keys := []variantKey{{}, {features: lit}, {features: lit, shader: gameShader}, {features: lit, shader: errorShader}}
	for f := feature(1); f <= oneCascade; f <<= 1 {
		keys = append(keys, variantKey{features: lit ^ f})
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		keys = append(keys, variantKey{features: feature(random.Uint64N(uint64(5 * oneCascade)))})
	}
	for i, key := range keys {
		programs[fmt.Sprintf("variant %d, with features %#x", i, key.features)] = key.code()
	}
	return programs
}

// Mesa grants more than 4.1, so only the reference compiler can tell what macOS would refuse.
func TestShadersAreValidWithinTheLimitsOf41(t *testing.T) {
	validator, err := exec.LookPath("glslangValidator")
	if err != nil {
		t.Skip("glslangValidator is not installed; Debian has it in glslang-tools")
	}
	vertexFile := filepath.Join(t.TempDir(), "shader.vert")
	fragmentFile := filepath.Join(t.TempDir(), "shader.frag")
	samplerUniform := regexp.MustCompile(`(?m)^(` + strings.Join(samplerNames[:], "|") + `): .*stages (\d+)`)
	viewBlockSize := regexp.MustCompile(`(?m)^View: .*size (\d+)`)

	mostSamplers := 0
	for name, code := range everyProgram(t) {
		vertex, fragment := code.stages()
		expect.Equal(t, strings.HasPrefix(vertex, "#version 410 core\n"), true)
		expect.NoError(t, os.WriteFile(vertexFile, []byte(vertex), 0o600))
		expect.NoError(t, os.WriteFile(fragmentFile, []byte(fragment), 0o600))
		report, err := exec.Command(validator, "-l", "-q", vertexFile, fragmentFile).CombinedOutput()
		if err != nil || strings.Contains(string(report), "WARNING") {
			t.Fatalf("%s: %v\n%s", name, err, report)
		}

		// Both stages together stay within the limit for one.
		mostSamplers = max(mostSamplers, len(samplerUniform.FindAll(report, -1)))
		if size := viewBlockSize.FindSubmatch(report); size != nil {
			expect.Equal(t, string(size[1]), strconv.Itoa(int(unsafe.Sizeof(viewBlock{}))))
		}
	}
	expect.Between(t, mostSamplers, mapCount, samplersPerStage)
}

func TestTheRendererAsksForNoMoreThan41Guarantees(t *testing.T) {
	expect.Less(t, emissiveAttribute, vertexAttributes)
	expect.Less(t, scratchUnit, textureUnits)
	expect.AtMost(t, unsafe.Sizeof(viewBlock{}), uniformBlockBytes)

	varyings := 0
	for _, line := range regexp.MustCompile(`(?m)^(flat )?out .*;`).FindAllString(shaderSource("surface.vert"), -1) {
		varyings += 1 + strings.Count(line, ",")
	}
	expect.Between(t, varyings, 1, varyingVectors)

	most := render.Quality{ShadowedLights: 1}
	for most.Check() == nil {
		most.ShadowedLights++
	}
	expect.AtMost(t, 6*most.ShadowedLights, textureLayers)
	expect.AtMost(t, texelsPerLight*render.MaxClusteredLights+4*6*most.ShadowedLights, bufferTexels)
	expect.AtMost(t, 3*render.ClusterSide*render.MaxClusteredLights/128, bufferTexels)
}

// A global that is in neither list could clash with a name in a game's shader that has worked so far.
func TestEveryGlobalIsPrivateOrInTheManual(t *testing.T) {
	public := strings.Fields(`main time eye params colorMap emissiveMap metallicRoughnessMap normalMap occlusionMap
		Vertex Surface Pixel colorAt depthAt viewSize`)
	surface := variantKey{}.code()
	code := shaderSource("frame.glsl") + surface.vertex + surface.fragment + screenPassCode(&asset.Shader{}).fragment
	code = regexp.MustCompile(`//.*|layout\(.*?\) |\[.*?\]`).ReplaceAllString(code, "")
	_, viewFields, _ := strings.Cut(code, "uniform View {\n")
	viewFields, _, _ = strings.Cut(viewFields, "};")
	code += "\n" + strings.ReplaceAll(viewFields, "\t", "")

	declarations := regexp.MustCompile(`(?m)^(?:(?:flat|in|out|uniform|const) )*\w+ (\w+(?:, \w+)*) ?[;({=]`).FindAllStringSubmatch(code, -1)
	expect.Greater(t, len(declarations), 100)
	for _, declaration := range declarations {
		for name := range strings.SplitSeq(declaration[1], ", ") {
			if !slices.Contains(privateNames, name) && !slices.Contains(public, name) {
				t.Errorf("add %s to privateNames", name)
			}
		}
	}
}
