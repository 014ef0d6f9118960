package arena

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

var cameraOffset = vec{0, 14, 11}

func addCamera(s *facade.Scene, script facade.Component) {
	camera := facade.NewCamera()
	camera.SetFieldOfView(mgl32.DegToRad(42))
	camera.SetClipPlanes(2, 200)

	music := facade.NewAudioSource(sound("music"))
	music.SetLoop(true)
	music.SetSpatial(false)
	music.Play()
	markUnsaved(s.NewGameObject("Camera", camera, music, gameOf(s).config.Settings.Music(0.25), script))
}

func cameraOf(s *facade.Scene) *facade.Camera { return s.Find("Camera").GetCamera() }

// followCamera looks down on the hero, and lags a little behind its moves.
type followCamera struct {
	facade.MonoBehaviour
	target *facade.Transform
	focus  vec
	shake  float32 // metres
}

func (c *followCamera) Init() {
	c.focus = c.target.GetPosition()
	c.GetTransform().SetPosition(c.focus.Add(cameraOffset))
	c.GetTransform().LookAt(c.focus.Add(up.Mul(0.5)))
	facade.Subscribe(c, func(t tremor) { c.shake = max(c.shake, float32(t)) })
}

// tremor is an event that shakes the camera by some metres.
type tremor float32

func (c *followCamera) LateUpdate() {
	ease := 1 - float32(math.Exp(-9*float64(c.DeltaTime())))
	c.focus = lerp(c.focus, c.target.GetPosition(), ease)
	c.shake *= 1 - ease

	seconds := float32(c.Scene().Clock().Elapsed().Seconds())
	jitter := fromPolar(70*seconds, c.shake)
	c.GetTransform().SetPosition(c.focus.Add(cameraOffset).Add(jitter))
}

// orbitCamera goes round the ruins behind the menu.
type orbitCamera struct {
	facade.MonoBehaviour
	angle float32
}

func (c *orbitCamera) Init() { c.Update() }

func (c *orbitCamera) Update() {
	c.angle += 0.05 * c.DeltaTime()
	c.GetTransform().SetPosition(fromPolar(c.angle+1.3, 17).Add(up.Mul(9)))
	c.GetTransform().LookAt(fromPolar(c.angle+1.3+math.Pi/2, 4).Add(up))
}
