package document

import (
	"slices"
	"strings"

	"github.com/facet/facet/component"
	"github.com/facet/facet/editor/internal/document/jsonedit"
)

// A file of version 1 stays so, and opens in older programs, until an edit writes something that they do not know.

// version1Keys has the components of version 1, with the keys that each may have at any depth.
var version1Keys = map[string]string{
	"Alpha": "", "Bone": "", "DestroyAfter": "", "KeptAcrossScenes": "", "Layer": "", "Listener": "", "Type": "", "Velocity": "",

	"AnimationStateMachine": "States State Entered Started Announced PlayedThrough Displaced",
	"Animator":              "Model Speed Playing Clip Loop Fade Events Time Name Fired Ended ByHand Lapped Weight Fading Share",
	"AudioSource":           "Sound Volume Pitch Range Loop Spatial Playing Time",
	"Billboard":             "Material Size Tint Upright",
	"Button":                "Disabled",
	"Camera":                "FieldOfView OrthographicHeight Near Far Priority Viewport Left Top Width Height IgnoredLayers Overlay",
	"CharacterController":   "StepHeight MaxSlope",
	"Collider":              "Size Radius Height Offset Friction Bounce Shape Trigger Static",
	"Light":                 "Type Color Intensity Range Angle Shadows ShadowDistance",
	"MeshRenderer":          "Mesh Material Tint NoShadow",
	"ModelRenderer":         "Model Material Tint NoShadow Hidden Morphs Morph Weight",
	"NavAgent":              "Speed Radius StoppingDistance TurnSpeed Moving Destination",
	"NavGrid":               "Size CellSize AgentRadius AgentHeight StepHeight MaxSlope",
	"ParticleSystem":        "Burst Rate Duration Lifetime Speed Variation Radius Spread Gravity Drag Size EndSize Color EndColor Material Stopped Played",
	"Rigidbody":             "Velocity AngularVelocity Force Torque Mass Drag AngularDrag MaxSpeed Locks UseGravity Kinematic Interpolate",
	"Terrain":               "HeightMap Material Friction Bounce NoShadow",
	"Widget": "Kind Anchor Offset Size FillScreen Order Color Texture Value TrackColor CornerRadius BorderWidth BorderColor " +
		"Text TextSize LabelColor IgnoresPointer Follows Target WorldOffset",
}

var (
	version1AssetKeys = []string{"asset", "primitive", keyID, keyFile, "scene", "sampler"}
	version1Shapes    = []string{"Sphere", "Box", "AABB", "Capsule"}
)

func (d *Document) isVersion1() bool {
	version, _ := d.root().Get(keyVersion).Number()
	return version < 2
}

func (d *Document) raiseVersion() {
	if d.isVersion1() {
		put(d.root(), keyVersion, integer(2))
	}
}

// raiseVersionFor raises the version if the value of a part needs it.
func (d *Document) raiseVersionFor(part Part, value *jsonedit.Node) {
	if d.isVersion1() && !d.fitsVersion1(part, value) {
		d.raiseVersion()
	}
}

func (d *Document) fitsVersion1(part Part, value *jsonedit.Node) bool {
	t, _ := d.typeOf(part)
	keys, isOld := version1Keys[t.Name]
	if t.Type == nil || part.IsScript || component.TypeOf(t.Type) == nil {
		// The game's own fields may lead to kinds of file that are new, and only their types would tell.
		fits := true
		value.Walk(func(n *jsonedit.Node) { fits = fits && n.GetExact(keyFile) == nil && n.GetExact("joint") == nil })
		return fits
	}
	known := slices.Concat(strings.Fields(keys), version1AssetKeys)
	fits := isOld
	for _, field := range value.Items() {
		field.Walk(func(n *jsonedit.Node) { fits = fits && (n.Key() == "" || containsFold(known, n.Key())) })
	}
	shape := value.Get("Shape")
	return fits && (!shape.IsString() || containsFold(version1Shapes, shape.Text()))
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
