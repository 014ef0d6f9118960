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

// studio is the camera of a scene in which the model, whatever its own size, fits a ball of radius 1 and stands on a floor.
type studio struct {
	facade.MonoBehaviour
	animator             *facade.Animator
	clip                 int // -1 for the rest pose
	yaw, pitch, distance float64
}

func newStudio(a *animation.Animator, yawDegrees, pitchDegrees float64) (*studio, error) {
	box, err := measure(a)
	if err != nil {
		return nil, err
	}
	scale := float32(1)
	if radius := box.Max.Sub(box.Min).Len() / 2; radius > 1e-18 && radius < math.MaxFloat32 {
		scale = 1 / radius
	}
	scene := facade.NewScene()
	sky := render.DaySky()
	sky.Ground, sky.Light = sky.Horizon.Mul(0.8), 0.6
	*scene.Environment() = render.Environment{Sky: sky, Fog: render.Fog{Color: sky.Horizon, Start: 8, End: 40}}
	sun := scene.NewGameObject("Sun", facade.NewLight())
	sun.GetTransform().LookAt(mgl32.Vec3{3, -5, -4})
	sun.GetLight().SetIntensity(0.9)
	sun.GetLight().SetShadowDistance(8)

	floor := facade.NewMeshRenderer(asset.Plane(), &asset.Material{Color: mgl32.Vec3{0.62, 0.63, 0.65}})
	floor.SetCastShadows(false)
	scene.NewGameObject("Floor", floor, facade.NewTransform(mgl32.Vec3{0, (box.Min[1]-box.Max[1])/2*scale - 0.003, 0})).GetTransform().SetScale(mgl32.Vec3{100, 1, 100})

	st := &studio{animator: facade.NewAnimator(a.Model()), yaw: yawDegrees * math.Pi / 180, pitch: pitchDegrees * math.Pi / 180, distance: 3}
	st.play(a.Clip())
	st.animator.SetTime(a.Time())
	model := scene.NewGameObject("Model", st.animator, facade.NewTransform(box.Min.Add(box.Max).Mul(-scale/2)))
	model.GetTransform().SetScale(mgl32.Vec3{scale, scale, scale})

	camera := facade.NewCamera()
	camera.SetFieldOfView(mgl32.DegToRad(40))
	camera.SetClipPlanes(0.05, 100)
	scene.NewGameObject("Camera", camera, st)
	st.place()
	return st, nil
}

func (st *studio) Update() {
	in := st.Input()
	if in.Held(input.MouseLeft) && !in.JustPressed(input.MouseLeft) {
		turn := in.MouseDelta().Mul(math.Pi / max(in.ScreenSize()[1], 1))
		st.yaw = st.yaw - float64(turn[0])
		st.pitch = st.pitch + float64(turn[1])
	}
	st.distance = min(max(st.distance*math.Pow(0.88, float64(in.ScrollDelta()[1])), 0.2), 20)
	st.place()

	choices := len(st.animator.GetModel().Clips) + 1
	if in.JustPressed(input.KeyRight) {
		st.play((st.clip+2)%choices - 1)
	}
	if in.JustPressed(input.KeyLeft) {
		st.play((st.clip+choices)%choices - 1)
	}
	if in.JustPressed(input.KeySpace) {
		st.animator.SetSpeed(1 - st.animator.GetSpeed())
	}
}

func (st *studio) place() {
	const steepest = math.Pi/2 - 0.01
	st.pitch = min(max(st.pitch, -steepest), steepest)
	level := st.distance * math.Cos(st.pitch)
	st.GetTransform().SetPosition(mgl32.Vec3{float32(level * math.Sin(st.yaw)), float32(st.distance * math.Sin(st.pitch)), float32(level * math.Cos(st.yaw))})
	st.GetTransform().LookAt(mgl32.Vec3{})
}

func (st *studio) play(clip int) {
	motion := facade.Motion{Loop: true}
	st.clip = clip
	if clip >= 0 {
		motion.Clip = "#" + strconv.Itoa(clip)
	}
	_ = st.animator.Play(motion) // the clip is one of the model's
}

func (st *studio) title() string {
	model := st.animator.GetModel()
	playing := "rest pose"
	if st.clip >= 0 {
		playing = fmt.Sprintf("clip %d %q", st.clip, model.Clips[st.clip].Name)
	}
	return fmt.Sprintf("%s: %s. Drag orbits, the wheel zooms, Left and Right choose a clip", filepath.Base(model.Path), playing)
}
