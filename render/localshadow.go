package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/transform"
)

const (
	// cubeFaces is how many shadow maps a point light takes.
	cubeFaces = 6
	// widestSingleMap is the widest spot light that one map serves. A wider one takes a cube.
	widestSingleMap = 2 * math.Pi / 3
	// localShadowNear is how near its light a thing can be, in metres, and cast a shadow.
	localShadowNear = 0.05
	// localShadowMargin is the texels by which a map is wider on each side than what it serves, for the filter.
	localShadowMargin = 2
	// holderAdvantage makes a light that has shadows count as nearer, so that two at one distance do not take turns.
	holderAdvantage = 0.8
)

var cubeDirections = [cubeFaces]mgl32.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}

// localShadows shares the budget of shadow maps among the point and spot lights. All views use the same maps.
type localShadows struct {
	slots      []shadowSlot // A light keeps its slot until another needs it, and with it the maps that the back end has.
	maps       []ShadowMap  // There are cubeFaces for each slot.
	candidates []rankedLight
}

type shadowSlot struct {
	owner  ecs.Entity
	inUse  int // This many of the faces are used in this frame.
	faces  [cubeFaces]visibleSet
	hashes [cubeFaces]casterHash
}

// assign gives slots to the nearest of the lights in view that cast shadows, and queues the culling of their maps.
func (s *localShadows) assign(lights []localLight, quality *Quality, ignoredLayers uint32, culler *culler) {
	if quality.NoShadows || !slices.ContainsFunc(lights, func(l localLight) bool { return l.Shadows }) {
		*s = localShadows{}
		return
	}
	if len(s.slots) != quality.ShadowedLights {
		s.slots = make([]shadowSlot, quality.ShadowedLights)
	}
	s.maps = grow.ToLen(s.maps[:0], cubeFaces*len(s.slots))
	for i := range s.slots {
		s.slots[i].inUse = 0
	}

	s.chooseLights(lights)
	// Those that have a slot go first, so that no newcomer takes it.
	for _, holders := range [...]bool{true, false} {
		for _, candidate := range s.candidates {
			light := &lights[candidate.index]
			slot := s.slotOf(light.entity)
			if light.ShadowMaps > 0 || holders && slot < 0 {
				continue
			}
			if slot < 0 {
				slot = s.freeSlot()
			}
			s.aim(slot, light, quality.LocalShadowSize(), ignoredLayers, culler)
		}
	}
}

func (s *localShadows) chooseLights(lights []localLight) {
	s.candidates = slices.Grow(s.candidates[:0], len(lights))
	for i := range lights {
		light := &lights[i]
		distance := light.eyeDistance
		if !light.Shadows || distance-light.Range > light.ShadowDistance {
			continue
		}
		if s.slotOf(light.entity) >= 0 {
			distance *= holderAdvantage
		}
		s.candidates = append(s.candidates, rankedLight{distance: distance, index: i})
	}
	s.candidates = nearestLights(s.candidates, len(s.slots))
}

func (s *localShadows) slotOf(e ecs.Entity) int {
	for i := range s.slots {
		if s.slots[i].owner == e {
			return i
		}
	}
	return -1
}

// freeSlot prefers one that no light has had, so that a light which comes back into view finds its own.
func (s *localShadows) freeSlot() int {
	slot := s.slotOf(0)
	for i := 0; slot < 0; i++ {
		if s.slots[i].inUse == 0 {
			slot = i
		}
	}
	return slot
}

// aim points a slot's maps from a light.
func (s *localShadows) aim(index int, light *localLight, side int, ignoredLayers uint32, culler *culler) {
	directions := cubeDirections
	faces := cubeFaces
	halfWidth := 1.0 // at a metre
	if light.Type == Spot && light.Angle <= widestSingleMap {
		directions[0] = light.Direction
		faces = 1
		halfWidth = math.Tan(float64(light.Angle) / 2)
	}
	halfWidth *= float64(side) / float64(side-2*localShadowMargin)
	camera := Camera{FieldOfView: float32(2 * math.Atan(halfWidth)), Near: localShadowNear, Far: max(light.Range, 2*localShadowNear)}

	slot := &s.slots[index]
	slot.owner = light.entity
	slot.inUse = faces
	light.FirstShadowMap = index * cubeFaces
	light.ShadowMaps = faces
	for face, direction := range directions[:faces] {
		pose := transform.Pose{Position: light.Position, Rotation: spatial.Facing(direction)}
		s.maps[light.FirstShadowMap+face] = ShadowMap{
			ViewProjection: camera.projection(1).Mul4(viewMatrix(&pose)),
			Texel:          float32(2 * halfWidth / float64(side)),
		}
		culler.add(&slot.faces[face], cullParams{frustum: camera.frustum(&pose, 1), ignoredLayers: ignoredLayers, shadowPass: true})
	}
}

// finish gives the maps what has been culled for them, and returns them.
func (s *localShadows) finish(time float32) []ShadowMap {
	for i := range s.slots {
		slot := &s.slots[i]
		for face := range slot.inUse {
			m := &s.maps[i*cubeFaces+face]
			m.Blocks = slot.faces[face].blocks
			m.Contents = cmp.Or(slot.hashes[face].of(m, time), 1)
		}
	}
	return s.maps
}
