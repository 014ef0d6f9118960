package render

import (
	"slices"

	"github.com/facet/facet/systems/transform"
)

// viewState is what a view keeps from frame to frame. The draw list points into it.
type viewState struct {
	view          View
	visible       visibleSet
	shadowCasters [MaxCascades]visibleSet
	cascades      [MaxCascades]Cascade
	lightsInView  []rankedLight
	clusters      clusterBuilder
}

func (v *View) aspect() float32 { return float32(v.Viewport.Dx()) / float32(v.Viewport.Dy()) }

func (v *View) viewer() viewer {
	return viewer{
		eye:             v.Eye,
		heightsPerMetre: 0.5 / v.Camera.halfHeight(1),
		orthographic:    v.Camera.orthographic(),
	}
}

// beginView places a camera, finds its lights, and queues the culling of its instances.
func (b *Builder) beginView(c *activeCamera, state *viewState) {
	var pose transform.Pose
	if c.entity == 0 {
		pose = b.tool.pose()
	} else {
		pose = b.interpolator.pose(c.entity)
	}
	view := &state.view
	*view = View{
		Camera:      c.Camera,
		Viewport:    c.viewport,
		Eye:         pose.Position,
		Rotation:    pose.Rotation,
		Directional: b.lights.directional,
		Local:       view.Local[:0],
		Passes:      b.passes.passesOf(view.Passes, c),
	}
	view.ViewProjection = c.projection(view.aspect()).Mul4(viewMatrix(&pose))

	params := cullParams{
		frustum:       c.frustum(&pose, view.aspect()),
		ignoredLayers: c.IgnoredLayers,
		viewer:        view.viewer(),
	}
	b.culler.add(&state.visible, params)
	state.lightsInView = b.lights.findInView(state.lightsInView, pose.Position, &params.frustum)

	lightCastsShadows := len(view.Directional) > 0 && view.Directional[0].Shadows
	if lightCastsShadows && !b.list.Quality.NoShadows {
		b.beginCascades(state, params)
	}
}

// beginCascades fits a view's shadow maps, and queues the culling of their casters.
func (b *Builder) beginCascades(state *viewState, params cullParams) {
	view := &state.view
	quality := &b.list.Quality
	view.Cascades = state.cascades[:quality.Cascades]
	params.shadowPass = true
	for i := range view.Cascades {
		view.Cascades[i], params.frustum = fitCascade(view, &view.Directional[0], quality, i)
		b.culler.add(&state.shadowCasters[i], params)
	}
}

// finishView gives a view what has been culled for it, and its point and spot lights.
func (b *Builder) finishView(state *viewState) {
	view := &state.view
	view.Blocks = state.visible.blocks
	if len(view.Blocks) == 0 {
		view.Cascades = nil
	}
	for i := range view.Cascades {
		view.Cascades[i].Blocks = state.shadowCasters[i].blocks
	}

	// This goes by the world's lights and not the view's, so that turning the camera never calls for other shaders.
	if len(b.lights.local) > MaxLocalLights || len(b.list.ShadowMaps) > 0 {
		view.Clusters = state.clusters.update(view, b.lights.choose(state.lightsInView, MaxClusteredLights))
	}
	view.Local = slices.Grow(view.Local, min(len(b.lights.local), MaxLocalLights))
	view.Local = append(view.Local, b.lights.choose(state.lightsInView, MaxLocalLights)...)
}
