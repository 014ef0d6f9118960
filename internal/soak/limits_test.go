//go:build linux

package soak

import (
	"fmt"
	"image"
	"io"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/input"
)

// limit is a call that exceeds one of the limits in docs/limits.md, and either panics or fails.
type limit struct {
	name, says string
	panics     func()
	fails      func() error
	room       int  // MiB for the input itself, or for all that is allowed before the limit
	tiny       bool // go test runs it too
}

func (l limit) cap() int { return 192 + l.room }

func limits() []limit {
	return slices.Concat(callLimits(), componentLimits(), sceneFileLimits(), recordingLimits(), assetFileLimits(), stateLimits())
}

func errorOf[T any](_ T, err error) error { return err }

func callLimits() []limit {
	return []limit{
		{name: "component types", says: "240", tiny: true, panics: func() {
			w := ecs.NewWorld()
			for i := 0; ; i++ {
				w.Spawn(reflect.Zero(reflect.ArrayOf(i, reflect.TypeFor[byte]())).Interface())
			}
		}},
		{name: "column", says: "limit", panics: func() { ecs.NewWorld().SpawnN(1<<30, mgl32.Vec3{}) }},
		{name: "lowered column", says: "limit", panics: func() {
			w := ecs.NewWorld(ecs.WithColumnLimit(1 << 20))
			for {
				w.Spawn(mgl32.Vec3{})
			}
		}},
		{name: "unread events", says: "16777216", panics: func() {
			w := ecs.NewWorld()
			defer ecs.NewReceiver[byte](w).Close()
			sender := ecs.NewSender[byte](w)
			for {
				sender.Send(0)
			}
		}},
		{name: "chain of references", says: "100000", fails: func() error {
			type link struct{ next *link }
			var head link
			for range 1_000_000 {
				head.next = &link{head.next}
			}
			w := ecs.NewWorld()
			w.Spawn(head)
			return w.Snapshot(new(ecs.Snapshot))
		}},
		{name: "layer", says: "0 to 31", panics: func() { newScene().NewGameObject("o").SetLayerIndex(32) }},
		{name: "fixed step", says: "100µs", panics: func() { systems.NewEngine(systems.WithFixedStep(time.Nanosecond)) }},
		{name: "time scale", says: "100", panics: func() { newScene().Clock().SetTimeScale(101) }},
		{name: "collider size", says: "1e12", panics: func() { facade.NewSphereCollider(2e12) }},
		{name: "collider distance", says: "1e12", panics: func() {
			scene := newScene()
			scene.NewGameObject("o", facade.NewTransform(mgl32.Vec3{2e12}), facade.NewSphereCollider(1))
			scene.Step(time.Second)
		}},
		{name: "speed cap", says: "speed", panics: func() { facade.NewRigidbody().SetMaxSpeed(2e6) }},
		{name: "grid cells", says: "4194304", panics: func() {
			facade.NewNavGrid(facade.NavSettings{Size: mgl32.Vec3{4000, 1, 4000}})
		}},
		{name: "mesh cells", says: "16777216", panics: func() { facade.NewNavMesh(facade.NavSettings{Size: mgl32.Vec3{900, 1, 900}}) }},
		{name: "grid side", says: "8192", panics: func() { facade.NewNavGrid(facade.NavSettings{Size: mgl32.Vec3{5000, 1, 1}}) }},
		{name: "widget text", says: "65,536", panics: func() { facade.NewText(strings.Repeat("a", 1<<16+1), 12) }},
		{name: "particles", says: "65536", panics: func() { facade.NewParticleSystem(facade.ParticleSettings{Burst: 1 << 30}) }},
		{name: "actions", says: "128", panics: func() {
			in := newScene().Input()
			for i := 0; ; i++ {
				in.Bind(fmt.Sprint("action", i), input.KeyA)
			}
		}},
		{name: "action name", says: "64", panics: func() { newScene().Input().Bind(strings.Repeat("a", 65), input.KeyA) }},
		{name: "bindings file", says: "limit", fails: func() error { return newScene().Input().ReadBindings(endless("", " ")) }},
		{name: "height map", says: "2049", fails: func() error {
			return errorOf(asset.NewHeightMap(asset.HeightMapData{Columns: 1 << 20, Rows: 1 << 20, Spacing: 1}))
		}},
		{name: "texture", says: "16384", fails: func() error { return errorOf(asset.NewTexture(image.Black, asset.Sampler{})) }},
		{name: "mesh", says: "16777216", room: 256, fails: func() error {
			return errorOf(asset.NewMesh(asset.MeshData{Positions: make([]mgl32.Vec3, 16_777_216+2)}))
		}},
		{name: "sound", says: "limit", room: 256, fails: func() error {
			return errorOf(asset.NewSound(make([]float32, 1<<26+1), 1, 48_000))
		}},
		{name: "sound rate", says: "768000", fails: func() error { return errorOf(asset.NewSound([]float32{0}, 1, 768_000+1)) }},
	}
}

func componentLimits() []limit {
	// A model may show one mesh many times over, so a small one can ask for any number of triangles.
	manySpheres := func() *asset.Model {
		model := *valueOf(asset.NewLibrary(testmodel.Files()).Model(testmodel.Path))
		model.Parts = slices.Repeat([]asset.Part{{Mesh: asset.Sphere(), Skin: -1}}, 200_000)
		return &model
	}
	states := func(motion animation.Motion) error {
		arm := valueOf(asset.NewLibrary(testmodel.Files()).Model(testmodel.Path))
		return errorOf(animation.NewStates(arm, animation.State{Type: animation.Idle, Motion: motion}))
	}
	square := func(side int) *asset.Texture {
		return valueOf(asset.NewTexture(image.NewNRGBA(image.Rect(0, 0, side, side)), asset.Sampler{}))
	}
	tooLong := strings.Repeat("a", 1<<16+1)
	return []limit{
		{name: "collider triangles", says: "16777216", tiny: true, panics: func() { facade.NewModelCollider(manySpheres()) }},
		{name: "hull vertices", says: "16777216", panics: func() { facade.NewModelConvexCollider(manySpheres()) }},
		{name: "joint limits", says: "6.2", panics: func() { facade.NewHingeJoint(nil, mgl32.Vec3{}, up).SetLimits(-4, 4) }},
		{name: "mesh side", says: "8192", panics: func() { facade.NewNavMesh(facade.NavSettings{Size: mgl32.Vec3{5000, 1, 1}}) }},
		{name: "mesh radius", says: "32 cells", panics: func() { facade.NewNavMesh(facade.NavSettings{AgentRadius: 1000}) }},
		{name: "mesh source", says: "16777216", fails: func() error {
			ground := newScene().NewGameObject("o", facade.NewNavMeshFrom(asset.Cube(), facade.NavSettings{}))
			ground.GetTransform().SetLocalScale(mgl32.Vec3{1500, 1, 1500})
			return ground.GetNavMesh().GetError()
		}},
		{name: "area cost", says: "1000", panics: func() { facade.NewNavArea(mgl32.Vec3{1, 1, 1}, 1001) }},
		{name: "animator layers", says: "0 to 3", fails: func() error { return states(animation.Motion{Clip: "Idle", Layer: 4}) }},
		{name: "blend clips", says: "at most 16", fails: func() error {
			return states(animation.Motion{Blend: make([]animation.BlendClip, 1<<20)})
		}},
		{name: "dropdown options", says: "65,536", panics: func() { facade.NewDropdown(make([]string, 1<<16+1)...) }},
		{name: "dropdown option", says: "65,536", panics: func() { facade.NewDropdown(tooLong) }},
		{name: "tooltip", says: "65,536", panics: func() { facade.NewTooltip(tooLong) }},
		{name: "placeholder", says: "65,536", panics: func() { facade.NewTextField(tooLong) }},
		{name: "field length", says: "4,096", panics: func() { facade.NewTextField("").SetMaxLength(4096 + 1) }},
		{name: "grid columns", says: "1,024", panics: func() { facade.NewGrid(1<<30, 0) }},
		{name: "slider range", says: "billion", panics: func() { facade.NewSlider(0, 2e9) }},
		{name: "text spans", says: "4,096", panics: func() { facade.NewTextStyle().SetSpans(make([]facade.Span, 4096+1)) }},
		{name: "outline width", says: "16 pixels", panics: func() { newScene().NewGameObject("o").SetOutline(render.Outline{Width: 17}) }},
		{name: "emissive", says: "0 to 4", panics: func() { newScene().NewGameObject("o").SetEmissive(mgl32.Vec3{5}) }},
		{name: "shadowed lights", says: "1 to 32", fails: render.Quality{ShadowedLights: 33}.Check},
		{name: "render texture", says: "16384", fails: func() error { return errorOf(asset.NewRenderTexture(1<<20, 1<<20)) }},
		{name: "icon", says: "1024", fails: func() error { return newScene().Display().SetIcon(square(1024 + 1)) }},
		{name: "cursor", says: "256", fails: func() error { return newScene().Display().SetCursorPicture(square(256+1), image.Point{}) }},
	}
}

// endless reads as a head, and then one text over and over.
func endless(head, text string) io.Reader {
	block := strings.Repeat(text, 1+4096/len(text))
	return io.MultiReader(strings.NewReader(head), &pieces{next: func(int) string { return block }})
}

// pieces reads as the texts that next returns, one after another.
type pieces struct {
	next  func(i int) string
	count int
	rest  string
}

func (p *pieces) Read(into []byte) (int, error) {
	if p.rest == "" {
		p.rest = p.next(p.count)
		p.count++
	}
	n := copy(into, p.rest)
	p.rest = p.rest[n:]
	return n, nil
}
