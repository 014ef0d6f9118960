//go:build cgo && linux

package window

import (
	"fmt"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

var armModel = testmodel.Loader(asset.NewLibrary(testmodel.Files()).Model)

// compareWithBakedPoses draws several instances of a model, each in its own pose and one of them mirrored, and then the same as plain meshes
// of the vertices that the Poser gives. Colours come from the world position, so that depth counts as well as outline.
func compareWithBakedPoses(t *testing.T, model *asset.Model, scale float32) {
	o, err := NewOffscreen(256, 256)
	expect.NoError(t, err)
	defer o.Close()
	material := &asset.Material{Unlit: true, Shader: &asset.Shader{Surface: "void changeSurface(inout Surface s) { s.color = 0.6 + 0.4 * sin(3.0 * s.position); }"}}
	skinned := darkStage()
	baked := darkStage()
	var poser animation.Poser
	for i := range 4 {
		a := animation.NewAnimator(model)
		expect.NoError(t, a.Play(animation.Motion{Clip: fmt.Sprint("#", i%len(model.Clips))}))
		a.SetTime(model.Clips[a.Clip()].Duration * 0.2 * float32(i+1) / max(float32(i), 1))
		place := []any{transform.Position{float32(i%2)*3 - 2, float32(i/2)*3 - 2.5, -4}, transform.Scale{scale * float32(1-2*(i/3)), scale, scale}}
		skinned.Spawn(append(place, a, render.ModelRenderer{Material: material})...)
		poser.Pose(&a)
		for _, part := range model.Parts {
			mesh, err := asset.NewMesh(asset.MeshData{Positions: poser.AppendVertices(nil, part), Indices: part.Mesh.Data().Indices})
			expect.NoError(t, err)
			baked.Spawn(append(place, render.MeshRenderer{Mesh: mesh, Material: material})...)
		}
	}
	var pictures []*image.RGBA
	for _, w := range []*ecs.World{darkStage(), skinned, baked} {
		o.Draw(w)
		pictures = append(pictures, o.Image())
	}
	if covered, wrong := differing(pictures[0], pictures[2]), differing(pictures[1], pictures[2]); covered < 1000 || wrong > covered/200 {
		t.Errorf("%d of the model's %d pixels differ", wrong, covered)
	}
	expectPickedWhereDrawn(t, skinned, pictures[0], pictures[1])
}

// expectPickedWhereDrawn casts a ray through some of the pixels of a darkStage's picture. Those at edges may disagree.
func expectPickedWhereDrawn(t *testing.T, w *ecs.World, empty, picture *image.RGBA) {
	const stride = 7
	picker := render.NewPicker(w)
	side := picture.Rect.Dx()
	var hits, wrong int
	for i := 0; i < side*side; i += stride {
		x, y := i%side, i/side
		direction := mgl32.Vec3{float32(2*x + 1 - side), float32(side - 2*y - 1), float32(-side)}
		_, hit := picker.Raycast(mgl32.Vec3{}, direction, nil)
		if hit {
			hits++
		}
		if hit != (picture.RGBAAt(x, y) != empty.RGBAAt(x, y)) {
			wrong++
		}
	}
	expect.Less(t, wrong, hits/5)
}

func differing(a, b *image.RGBA) (pixels int) {
	for i := 0; i < len(a.Pix); i += 4 {
		gap := func(j int) float32 { return float32(a.Pix[i+j]) - float32(b.Pix[i+j]) }
		if (mgl32.Vec3{gap(0), gap(1), gap(2)}).Len() > 3 {
			pixels++
		}
	}
	return pixels
}

func TestSkinningAndMorphsOnTheCardAndInPickingAgreeWithThePoser(t *testing.T) {
	compareWithBakedPoses(t, armModel(), 1)
	for file, scale := range map[string]float32{
		"Fox/glTF-Binary/Fox.glb": 0.025, "CesiumMan/glTF-Binary/CesiumMan.glb": 1.5, "KayKitKnight/Knight.glb": 1, "AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb": 0.6,
	} {
		t.Run(file, func(t *testing.T) {
			model, err := asset.LoadModel(samples.Path(t, file))
			expect.NoError(t, err)
			compareWithBakedPoses(t, model, scale)
		})
	}
}
