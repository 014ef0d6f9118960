//go:build linux

package main

import (
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/internal/testutil/xvfb"
)

// A window needs the main thread, so with this set the test binary is the command.
const beModel = "FACET_TEST_BE_MODEL"

func TestMain(m *testing.M) {
	if os.Getenv(beModel) != "" {
		main()
	}
	os.Exit(m.Run())
}

func model(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	return run(args, &out, &errs), out.String(), errs.String()
}

func write(t *testing.T, data []byte) string {
	file := filepath.Join(t.TempDir(), "팔 arm.gltf")
	expect.NoError(t, os.WriteFile(file, data, 0o666))
	return file
}

func TestInfoDescribesAPose(t *testing.T) {
	file := write(t, testmodel.File())
	for _, args := range [][]string{
		{"info", "-json", "-clip", "2", "-time", "0.25", file},
		{"info", file, "-json", "-clip", "Idle", "-time", "9", "-root", filepath.Dir(filepath.Dir(file))},
	} {
		status, stdout, stderr := model(args...)
		expect.Equal(t, []any{status, stderr}, []any{0, ""})
		var got info
		expect.NoError(t, json.Unmarshal([]byte(stdout), &got))
		expect.Equal(t, []any{got.Triangles, got.Joints, got.Clips[2]}, []any{8, 2, clipInfo{"Attack", 0.5}})
		shift := map[bool]float32{true: 1, false: 4}[args[1] == file]
		expect.Near(t, got.Min[:], []float32{shift - 1.1, 0, 0}, 1e-5)
		expect.Near(t, got.Max[:], []float32{shift + 0.2, 2, 0}, 1e-5)
		expect.Near(t, got.Centroid[:], []float32{shift - 0.5, 0.55, 0}, 1e-5)
	}
	_, text, _ := model("info", file)
	expect.Mentions(t, text, "triangles  8", `0.500 s  "Attack"`, `"Elbow"`)
}

func TestInfoListsLights(t *testing.T) {
	file := write(t, []byte(`{"asset": {"version": "2.0"}, "nodes": [{}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}],
		"extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 900, "range": 7, "spot": {"outerConeAngle": 0.25}}]}}}`))
	_, text, _ := model("info", file)
	expect.Mentions(t, text, "lights     1", "spot        at node 1: 900 cd, colour [1 1 1], range 7 m, cone 0.5 rad")
	_, text, _ = model("info", "-json", file)
	expect.Mentions(t, text, `"lights":[{"node":1,"type":"spot","color":[1,1,1],"intensity":900,"unit":"cd","range":7,"angle":0.5}]`)
}

func TestProblemsGiveOneLineAndTheRightStatus(t *testing.T) {
	t.Setenv("DISPLAY", "")
	whole := write(t, testmodel.File())
	cut := write(t, testmodel.File()[:300])
	for _, c := range []struct {
		args   []string
		status int
		text   string
	}{
		{nil, 2, "info or view"},
		{[]string{"info"}, 2, "FILE"},
		{[]string{"info", whole, whole}, 2, "unexpected"},
		{[]string{"info", "-clip", "4", whole}, 2, `"Death"`}, {[]string{"info", "-time", "1", whole}, 2, "-clip"},
		{[]string{"info", "-root", filepath.Dir(cut), whole}, 2, "not inside"},
		{[]string{"view", "-pitch", "NaN", whole}, 2, "-pitch"},
		{[]string{"view", "-screenshot", whole, whole}, 2, "overwrite"},
		{[]string{"info", cut}, 1, "팔 arm.gltf"},
		{[]string{"info", "none.glb"}, 1, "none.glb"},
		{[]string{"view", whole}, 1, "-screenshot"},
	} {
		status, stdout, stderr := model(c.args...)
		expect.Equal(t, []any{status, stdout, strings.Count(stderr, "\n")}, []any{c.status, "", 1})
		expect.Mentions(t, stderr, c.text)
	}
}

func TestScreenshotHasTheModelInTheMiddle(t *testing.T) {
	picture := filepath.Join(t.TempDir(), "a.png")
	red := strings.Replace(string(testmodel.File()), `"metallicFactor": 0`, `"metallicFactor": 0, "baseColorFactor": [1, 0, 0, 1]`, 1)
	status, _, _ := model("view", "-screenshot", picture, "-yaw", "0", "-pitch", "0", write(t, []byte(red)))
	expect.Equal(t, status, 0)
	file, err := os.Open(picture)
	expect.NoError(t, err)
	defer file.Close()
	decoded, err := png.Decode(file)
	expect.NoError(t, err)
	// The arm is 0.45 to the right of the middle of a box of radius 1.19, at 330 pixels for each radius.
	r, g, _, _ := decoded.At(pictureWidth/2+125, pictureHeight/2).RGBA()
	expect.Greater(t, r, 0x9000)
	expect.Equal(t, g, 0)
}

func TestChoosingClipsInARealWindow(t *testing.T) {
	display := xvfb.Start(t)
	command := display.Command(os.Args[0], "view", write(t, testmodel.File()))
	command.Env = append(command.Env, beModel+"=1")
	command.Stderr = os.Stderr
	expect.NoError(t, command.Start())
	for _, step := range [][2]string{{"rest pose", "Left"}, {"Death", "Right"}, {"rest pose", "Right"}, {"Idle", "Escape"}} {
		display.Focus(step[0])
		display.Do("key", step[1])
	}
	expect.NoError(t, command.Wait())
}
