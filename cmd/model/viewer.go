package main

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/input"
)

// viewer is the script that orbits the camera and chooses the clip. In its scene the model, whatever
// its own size, fits a ball of radius 1 and stands on a floor.
type viewer struct {
	facade.MonoBehaviour
	animator             *facade.Animator
	clip                 int // -1 for the rest pose
	yaw, pitch, distance float64
}

func newViewer(a *animation.Animator, yawDegrees, pitchDegrees float64) (*viewer, error) {
	box, err := measure(a)
	if err != nil {
		return nil, err
	}
	scale := float32(1)
	radius := box.Max.Sub(box.Min).Len() / 2
	if radius > 1e-18 && radius < math.MaxFloat32 {
		scale = 1 / radius
	}
	scene := facade.NewScene()
	addLighting(scene)
	// The floor lies a little below the model, so that the two do not flicker where they touch.
	addFloor(scene, (box.Min[1]-box.Max[1])/2*scale-0.003)

	v := &viewer{
		animator: facade.NewAnimator(a.Model()),
		yaw:      yawDegrees * math.Pi / 180,
		pitch:    pitchDegrees * math.Pi / 180,
		distance: 3,
	}
	v.play(a.Clip())
	v.animator.SetTime(a.Time())
	model := scene.NewGameObject("Model", v.animator, facade.NewTransform(box.Min.Add(box.Max).Mul(-scale/2)))
	model.GetTransform().SetScale(mgl32.Vec3{scale, scale, scale})

	camera := facade.NewCamera()
	camera.SetFieldOfView(mgl32.DegToRad(40))
	camera.SetClipPlanes(0.05, 100)
	scene.NewGameObject("Camera", camera, v)
	v.placeCamera()
	return v, nil
}

func addLighting(scene *facade.Scene) {
	sky := render.DaySky()
	sky.Ground = sky.Horizon.Mul(0.8)
	sky.Light = 0.6
	*scene.Environment() = render.Environment{Sky: sky, Fog: render.Fog{Color: sky.Horizon, Start: 8, End: 40}}

	sun := scene.NewGameObject("Sun", facade.NewLight())
	sun.GetTransform().LookAt(mgl32.Vec3{3, -5, -4})
	sun.GetLight().SetIntensity(0.9)
	sun.GetLight().SetShadowDistance(8)
}

func addFloor(scene *facade.Scene, height float32) {
	renderer := facade.NewMeshRenderer(asset.Plane(), &asset.Material{Color: mgl32.Vec3{0.62, 0.63, 0.65}})
	renderer.SetCastShadows(false)
	floor := scene.NewGameObject("Floor", renderer, facade.NewTransform(mgl32.Vec3{0, height, 0}))
	floor.GetTransform().SetScale(mgl32.Vec3{100, 1, 100})
}

func (v *viewer) Update() {
	in := v.Input()
	if in.Held(input.MouseLeft) && !in.JustPressed(input.MouseLeft) {
		turn := in.MouseDelta().Mul(math.Pi / max(in.ScreenSize()[1], 1))
		v.yaw -= float64(turn[0])
		v.pitch += float64(turn[1])
	}
	zoom := math.Pow(0.88, float64(in.ScrollDelta()[1]))
	v.distance = min(max(v.distance*zoom, 0.2), 20)
	v.placeCamera()

	// The choices wrap around, and the rest pose is the one before the first clip.
	choices := len(v.animator.GetModel().Clips) + 1
	if in.JustPressed(input.KeyRight) {
		v.play((v.clip+2)%choices - 1)
	}
	if in.JustPressed(input.KeyLeft) {
		v.play((v.clip+choices)%choices - 1)
	}
	if in.JustPressed(input.KeySpace) {
		v.animator.SetSpeed(1 - v.animator.GetSpeed())
	}
}

func (v *viewer) placeCamera() {
	const steepest = math.Pi/2 - 0.01
	v.pitch = min(max(v.pitch, -steepest), steepest)
	horizontal := v.distance * math.Cos(v.pitch)
	v.GetTransform().SetPosition(mgl32.Vec3{
		float32(horizontal * math.Sin(v.yaw)),
		float32(v.distance * math.Sin(v.pitch)),
		float32(horizontal * math.Cos(v.yaw)),
	})
	v.GetTransform().LookAt(mgl32.Vec3{})
}

func (v *viewer) play(clip int) {
	motion := facade.Motion{Loop: true}
	v.clip = clip
	if clip >= 0 {
		motion.Clip = "#" + strconv.Itoa(clip)
	}
	_ = v.animator.Play(motion) // the clip is one of the model's
}

func (v *viewer) title() string {
	model := v.animator.GetModel()
	playing := "rest pose"
	if v.clip >= 0 {
		playing = fmt.Sprintf("clip %d %q", v.clip, model.Clips[v.clip].Name)
	}
	return fmt.Sprintf("%s: %s. Drag orbits, the wheel zooms, Left and Right choose a clip", filepath.Base(model.Path), playing)
}
