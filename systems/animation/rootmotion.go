package animation

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// root returns the node that has the playback's root motion, or -1.
func (p *playback) root() int {
	if p.source == nil {
		return -1
	}
	return p.source.root
}

// addTravel adds the root motion of the coming seconds of the animator's own time.
func (a *Animator) addTravel(seconds float32) {
	c := &a.layers[0]
	if c.fadingCount == 0 && c.current.root() < 0 {
		return
	}
	// The fade counts at its mean over those seconds, so that the distance does not depend on the frame rate.
	fadedOut := float32(0)
	if c.fadingCount > 0 && seconds > 0 {
		fading := min(seconds, (1-c.weight)*c.fade)
		if fading > 0 {
			fadedOut = (1 - c.weight - fading/c.fade/2) * fading / seconds
		}
	}
	a.travel = a.travel.Add(c.current.travel(a.model, c.point, seconds).Mul(1 - fadedOut))
	for i := range c.fading[:c.fadingCount] {
		p := &c.fading[i]
		a.travel = a.travel.Add(p.travel(a.model, c.point, seconds).Mul(fadedOut * p.share))
	}
}

// travel returns how far the playback's root will go over the ground in some seconds, in the model's space.
func (p *playback) travel(model *asset.Model, point mgl32.Vec2, seconds float32) mgl32.Vec3 {
	root := p.root()
	if root < 0 || p.duration == 0 {
		return mgl32.Vec3{}
	}
	from := p.time() / p.duration
	to := p.timeAt(p.progress+seconds*p.rate()) / p.duration
	if !p.loop {
		to = mgl32.Clamp(to, 0, 1)
	}
	across := func(clip int, phase float32) mgl32.Vec3 {
		c := &model.Clips[clip]
		return rootAfterLaps(model, c, root, to+phase).Sub(rootAfterLaps(model, c, root, from+phase))
	}
	space := p.space()
	if space == nil {
		return overGround(model, root, across(int(p.clip-1), 0))
	}
	var sum mgl32.Vec3
	weights := space.weights(point)
	for i := range space {
		if weights[i] > 0 {
			sum = sum.Add(across(space[i].clip, space[i].phase).Mul(weights[i]))
		}
	}
	return overGround(model, root, sum)
}

// rootAfterLaps returns where a node is after any number of laps of a clip, if each lap begins where the last one ended.
func rootAfterLaps(model *asset.Model, clip *asset.Clip, node int, laps float32) mgl32.Vec3 {
	whole := float32(math.Floor(float64(laps)))
	position := positionAt(model, clip, node, (laps-whole)*clip.Duration)
	if whole == 0 {
		return position
	}
	lap := positionAt(model, clip, node, clip.Duration).Sub(positionAt(model, clip, node, 0))
	return position.Add(lap.Mul(whole))
}

// positionAt returns where a clip has a node, in its parent's space.
func positionAt(model *asset.Model, clip *asset.Clip, node int, time float32) mgl32.Vec3 {
	position := model.Rest.Positions[node]
	for i := range clip.Tracks {
		if track := &clip.Tracks[i]; track.Node == node && track.Property == asset.Position {
			at := findKeys(track.Times, time)
			sampleFloats(position[:], track, &at)
			break
		}
	}
	return position
}

// parentAtRest returns what takes a node's parent's space to the model's, in the rest pose.
func parentAtRest(model *asset.Model, node int) *mgl32.Mat3x4 {
	if parent := model.Nodes[node].Parent; parent >= 0 {
		return &model.Nodes[parent].Rest
	}
	return rootSpace(model)
}

// overGround takes a node's offset into the model's space, and leaves out its height.
func overGround(model *asset.Model, node int, offset mgl32.Vec3) mgl32.Vec3 {
	offset = parentAtRest(model, node).Mul4x1(offset.Vec4(0))
	offset[1] = 0
	return offset
}

// removeTravel keeps a node of a sampled pose above where its clip begins.
func removeTravel(pose *asset.Pose, model *asset.Model, clip *asset.Clip, node int) {
	position := &pose.Positions[node]
	travel := overGround(model, node, position.Sub(positionAt(model, clip, node, 0)))
	*position = position.Sub(unapply(parentAtRest(model, node), travel))
}

// unapply returns the offset that a matrix takes to the given one. It is zero if the matrix is flat.
func unapply(m *mgl32.Mat3x4, offset mgl32.Vec3) mgl32.Vec3 {
	x, y, z := m.Col(0), m.Col(1), m.Col(2)
	volume := x.Dot(y.Cross(z))
	if volume == 0 {
		return mgl32.Vec3{}
	}
	// This is Cramer's rule. Mat3.Inv would take a scale of 0.01 for a flat matrix.
	return mgl32.Vec3{offset.Dot(y.Cross(z)) / volume, offset.Dot(z.Cross(x)) / volume, offset.Dot(x.Cross(y)) / volume}
}

// applyTravel moves an entity by the root motion that its animator has gathered in some seconds.
// A character is stopped by what is in its way.
func (p *Player) applyTravel(e ecs.Entity, seconds float32) {
	a := p.animators.Of(e)
	if a == nil || a.travel == (mgl32.Vec3{}) || !(seconds > 0) {
		return
	}
	tree := p.bones.tree
	offset := mgl32.Mat3x4(tree.WorldMatrix(e)).Mul4x1(a.travel.Vec4(0))
	a.travel = mgl32.Vec3{}
	if !inReach(offset) || !isSeconds(seconds) {
		return
	}
	if a.edits != 0 && p.bones.isLed(e) {
		return // A ragdoll's limbs are children, which would be dragged along.
	}
	isCharacter := ecs.Has[physics.Character](p.world, e) && ecs.Has[physics.Collider](p.world, e)
	if space := ecs.Resource[physics.Space](p.world); space != nil && isCharacter {
		_, p.hits = space.Walk(e, offset, seconds, p.hits[:0])
		return
	}
	ecs.Set(p.world, e, transform.Position(tree.LocalPose(e).Position.Add(tree.LocalOffset(e, offset))))
}
