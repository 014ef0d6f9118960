package arena

import (
	"math"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/transform"
)

// Nothing here has a bearing on the game, and none of it is saved.

type rgba = mgl32.Vec4

var (
	gold      = rgba{1, 0.82, 0.3, 1}
	violet    = rgba{0.8, 0.35, 1, 1}
	azure     = rgba{0.35, 0.75, 1, 1}
	hurtColor = rgba{1, 0.35, 0.3, 1}
	paper     = rgba{0.97, 0.95, 0.88, 1}

	sparks = facade.ParticleSettings{
		Burst: 10, Lifetime: 0.35, Speed: 7, Variation: 0.5, Spread: math.Pi, Drag: 5,
		Size: 0.4, Color: gold, EndColor: hurtColor,
	}
	boltTrail = facade.ParticleSettings{
		Rate: 130, Lifetime: 0.3, Speed: 1, Variation: 0.4, Spread: math.Pi,
		Size: 1, Color: azure, EndColor: rgba{0.2, 0.3, 1, 0.3},
	}
	boltBurst = facade.ParticleSettings{
		Burst: 22, Lifetime: 0.45, Speed: 9, Variation: 0.5, Spread: math.Pi, Drag: 5,
		Size: 0.7, Color: azure, EndColor: azure,
	}
	treasure = facade.ParticleSettings{
		Burst: 26, Lifetime: 0.9, Speed: 6, Variation: 0.5, Spread: 0.6, Gravity: vec{0, -9, 0},
		Size: 0.4, Color: gold, EndColor: gold,
	}
	healing = facade.ParticleSettings{
		Rate: 50, Duration: 0.5, Lifetime: 0.8, Speed: 2.5, Variation: 0.4, Radius: 0.7,
		Size: 0.4, Color: rgba{0.4, 1, 0.5, 1},
	}

	// ringMaterial fades a square into a disc with a bright rim.
	ringMaterial = &asset.Material{
		Color: vec{1, 1, 1}, Unlit: true, AlphaMode: asset.Blend,
		Shader: &asset.Shader{Name: "ring", Surface: `
void changeSurface(inout Surface s) {
	float r = 2.0 * distance(s.uv, vec2(0.5));
	s.alpha = (0.25 + 0.7 * smoothstep(0.75, 0.95, r)) * (1.0 - smoothstep(0.96, 1.0, r));
}`},
	}
	glintMaterial = &asset.Material{
		Name: "Glint", Color: gold.Vec3(), Unlit: true, AlphaMode: asset.Add,
		Shader: &asset.Shader{Name: "glint", Surface: `
void changeSurface(inout Surface s) {
	vec2 off = 2.0 * abs(s.uv - 0.5);
	s.alpha = 2.0 * (0.85 + 0.15 * sin(4.0 * time) - sqrt(off.x) - sqrt(off.y));
}`},
	}
	shieldMaterial = &asset.Material{
		Color: azure.Vec3(), Unlit: true, AlphaMode: asset.Add,
		Shader: &asset.Shader{Name: "shield", Surface: `
void changeSurface(inout Surface s) {
	s.alpha = 0.05 + pow(1.0 - max(dot(s.normal, normalize(eye - s.position)), 0.0), 2.0);
}`},
	}
)

// spawnEffect makes an object that destroys itself after some seconds.
func spawnEffect(s *facade.Scene, at vec, seconds float32, components ...facade.Component) *facade.GameObject {
	o := markUnsaved(s.NewGameObject("Effect", append(components, facade.NewTransform(at))...))
	o.DestroyAfter(time.Duration(seconds * float32(time.Second)))
	return o
}

func burst(s *facade.Scene, at vec, settings facade.ParticleSettings) *facade.GameObject {
	return spawnEffect(s, at, settings.Duration+settings.Lifetime, facade.NewParticleSystem(settings))
}

func trail(behind *facade.GameObject) {
	settings := boltTrail
	settings.Duration = dashTime
	settings.Size = 1.4
	settings.Color = rgba{0.7, 0.85, 1, 0.5}
	addChild(behind, burst(behind.Scene(), up, settings))
}

func newRing(color rgba) *facade.MeshRenderer {
	ring := facade.NewMeshRenderer(asset.Plane(), ringMaterial)
	ring.SetColor(color.Vec3())
	ring.SetCastShadows(false)
	return ring
}

// pulse takes a ring from one radius to another as it fades.
type pulse struct {
	facade.MonoBehaviour
	from, to, seconds, age float32
}

func (p *pulse) Init() { p.Update() }

func (p *pulse) Update() {
	progress := min(p.age/p.seconds, 1)
	left := 1 - progress
	diameter := 2 * (p.to + (p.from-p.to)*left*left*left)
	p.GetTransform().SetScale(vec{diameter, 1, diameter})
	p.GetGameObject().SetAlpha(0.99 - progress*progress)
	p.age += p.DeltaTime()
}

func showMarker(s *facade.Scene, at vec) {
	spawnEffect(s, at.Add(up.Mul(0.2)), 0.4, newRing(rgba{0.6, 1, 0.6, 1}), &pulse{from: 0.8, to: 0.25, seconds: 0.4})
}

func shockwave(s *facade.Scene, at vec, radius float32, color rgba) {
	spawnEffect(s, at.Add(up.Mul(0.45)), 0.5, newRing(color), &pulse{from: 0.5, to: radius, seconds: 0.5})
	burst(s, at, facade.ParticleSettings{
		Burst: int(14 * radius), Lifetime: 0.6, Speed: 7, Variation: 0.6, Radius: radius * 0.9, Spread: 0.3, Gravity: vec{0, -12, 0},
		Size: 0.6, Color: color, EndColor: color,
	})
}

// addWarning and addShield return an object to switch on when it is wanted.
func addWarning(to *facade.GameObject, radius float32) *facade.GameObject {
	return addPart(to, newRing(hurtColor), up.Mul(0.35), vec{2 * radius, 1, 2 * radius})
}

func addShield(to *facade.GameObject) *facade.GameObject {
	return addPart(to, facade.NewMeshRenderer(asset.Sphere(), shieldMaterial), up, vec{2.5, 2.5, 2.5})
}

func addPart(to *facade.GameObject, renderer *facade.MeshRenderer, at, size vec) *facade.GameObject {
	o := addChild(to, markUnsaved(to.Scene().NewGameObject("Effect", renderer, facade.NewTransform(at))))
	o.GetTransform().SetLocalScale(size)
	o.SetActive(false)
	return o
}

func showNumber(over *facade.GameObject, points float32, color rgba) {
	showWord(over, strconv.Itoa(int(points+0.5)), 20, color)
}

func showWord(over *facade.GameObject, word string, size float32, color rgba) {
	text := facade.NewText(word, size)
	text.SetColor(color)
	o := spawnEffect(over.Scene(), positionOf(over).Add(up.Mul(2)), 0.7, text)
	text.Follow(o, vec{})
	facade.Data[transform.Velocity](o).Set(transform.Velocity{0, 2, 0})
}
