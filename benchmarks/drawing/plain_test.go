package drawing

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// plainActor is the baseline: an object with its own skeleton, posed with mgl32 in the usual way. It allocates nothing for a pose.
type plainActor struct {
	model  *asset.Model
	clip   *asset.Clip
	binds  []mgl32.Mat4 // shared
	time   float32
	bones  []plainBone
	joints []mgl32.Mat4
}

type plainBone struct {
	position, scale mgl32.Vec3
	rotation        mgl32.Quat
	inModel         mgl32.Mat4
}

func plainBinds(model *asset.Model) (binds []mgl32.Mat4) {
	for _, m := range model.Skins[0].InverseBinds {
		binds = append(binds, mgl32.Mat4FromCols(m.Col(0).Vec4(0), m.Col(1).Vec4(0), m.Col(2).Vec4(0), m.Col(3).Vec4(1)))
	}
	return binds
}

func newPlainActor(model *asset.Model, binds []mgl32.Mat4, clip int, time float32) *plainActor {
	a := &plainActor{model: model, clip: &model.Clips[clip], binds: binds, time: time, joints: make([]mgl32.Mat4, len(binds))}
	for i := range model.Nodes {
		rest := &model.Rest
		a.bones = append(a.bones, plainBone{position: rest.Positions[i], scale: rest.Scales[i], rotation: rest.Rotations[i]})
	}
	return a
}

func (a *plainActor) update(dt float32) {
	a.time = float32(math.Mod(float64(a.time+dt), float64(a.clip.Duration)))
	for i := range a.clip.Tracks {
		a.sample(&a.clip.Tracks[i])
	}
	for i := range a.bones {
		b := &a.bones[i]
		b.inModel = mgl32.Translate3D(b.position.Elem()).Mul4(b.rotation.Mat4()).Mul4(mgl32.Scale3D(b.scale.Elem()))
		if parent := a.model.Nodes[i].Parent; parent >= 0 {
			b.inModel = a.bones[parent].inModel.Mul4(b.inModel)
		}
	}
	for i, node := range a.model.Skins[0].Joints {
		a.joints[i] = a.bones[node].inModel.Mul4(a.binds[i])
	}
}

// sample is for linear tracks of two keys or more.
func (a *plainActor) sample(track *asset.Track) {
	times := track.Times
	b := &a.bones[track.Node]
	key := sort.Search(len(times)-2, func(i int) bool { return times[i+1] > a.time })
	share := mgl32.Clamp((a.time-times[key])/(times[key+1]-times[key]), 0, 1)
	if track.Property == asset.Rotation {
		v := track.Values[4*key:]
		b.rotation = mgl32.QuatSlerp(mgl32.Quat{W: v[3], V: mgl32.Vec3(v)}, mgl32.Quat{W: v[7], V: mgl32.Vec3(v[4:])}, share)
		return
	}
	from := mgl32.Vec3(track.Values[3*key:])
	to := mgl32.Vec3(track.Values[3*key+3:])
	value := from.Add(to.Sub(from).Mul(share))
	if track.Property == asset.Position {
		b.position = value
	} else {
		b.scale = value
	}
}
