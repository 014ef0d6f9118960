package arena

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
)

// The hero sees clearly up to the first distance, and nothing that moves from the second on. Both are in metres.
const (
	clearSight = 9.5
	sightRange = 11
)

// fogShader takes the hero's position in params[0], and the distances between which the fog thickens in params[1].
var fogShader = &asset.Shader{Name: "fog of war", Screen: `
void changePixel(inout Pixel p) {
	float away = distance(p.position.xz, params[0].xz);
	float thickness = smoothstep(params[1].x, params[1].y, away);
	float grey = dot(p.color, vec3(0.3, 0.6, 0.1));
	vec3 dimmed = mix(p.color, vec3(grey), 0.55) * vec3(0.26, 0.32, 0.46) + vec3(0.012, 0.016, 0.03);
	p.color = mix(p.color, dimmed, thickness);
}`}

// fog dims the land beyond the hero's sight, and hides the monsters and the loot that are there. Chests are landmarks, and stay.
type fog struct {
	facade.MonoBehaviour
	match *Match
}

func addFog(m *Match) {
	markUnsaved(m.Scene().NewGameObject("Fog", facade.NewScreenPass(fogShader), &fog{match: m}))
}

func (f *fog) Init() { f.LateUpdate() }

func (f *fog) LateUpdate() {
	hero := positionOf(f.match.Hero.GetGameObject())
	f.GetGameObject().GetScreenPass().SetParams([4]mgl32.Vec4{hero.Vec4(0), {clearSight - 1, sightRange + 1}})

	queries := &gameOf(f.Scene()).mapQueries
	for e := range queries.allMonsters.Entities() {
		f.fade(e, groundDistance(hero, vec(*queries.positions.Of(e))))
	}
	for e := range queries.typed.Entities() {
		if *queries.types.Of(e) == typeLoot {
			f.fade(e, groundDistance(hero, vec(*queries.positions.Of(e))))
		}
	}
}

// fade sets the opacity of an object, with its health bar, and of its children, such as its blob shadow.
func (f *fog) fade(e ecs.Entity, distance float32) {
	o := f.Scene().ObjectOf(e)
	alpha := 1 - smoothstep(clearSight, sightRange, distance)
	if alpha == o.GetAlpha() {
		return
	}
	o.SetAlpha(alpha)
	for _, child := range o.GetTransform().GetChildren() {
		child.GetGameObject().SetAlpha(alpha)
	}
}

// sees reports whether a place is out of the fog.
func (h *Hero) sees(at vec) bool {
	return groundDistance(h.GetTransform().GetPosition(), at) < sightRange
}
