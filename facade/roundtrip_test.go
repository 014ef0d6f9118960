package facade_test

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

// Whatever random edits make of a scene, it loads from its file, and the same further edits then keep the two alike.
func TestRandomScenesSurviveTheRoundTrip(t *testing.T) {
	options := []facade.Option{facade.WithScript[*witness]("Witness"), facade.WithScript[*roster]("Roster")}
	seeded.Check(t, func(t *rapid.T) {
		k := newKit(options...)
		k.NewGameObject("Roster", &roster{Model: k.painted()}, facade.NewNavGrid(facade.NavSettings{Size: mgl32.Vec3{10, 4, 10}}))
		k.NewGameObject("Floor", facade.NewBoxCollider(mgl32.Vec3{10, 1, 10}), facade.NewTransform(mgl32.Vec3{0, -0.5, 0}))
		k.NewGameObject("Pillar", facade.NewBoxCollider(mgl32.Vec3{2, 4, 2}))
		for range 100 {
			drawEdit(t).apply(k)
		}
		rosterOf(k.Scene).updates = nil
		again := k.reopened(t, options...)
		expectAlike(t, again, k)
		for range 40 {
			e := drawEdit(t)
			e.apply(k)
			e.apply(again)
			expectAlike(t, again, k)
		}
		again.reopened(t, options...)
	})
}

// roster numbers the objects that edits work on, in a way that outlasts a load.
type roster struct {
	facade.MonoBehaviour
	Objects []*facade.GameObject
	// Model is here because a file holds the changes only to materials that the scene uses.
	Model   *asset.Model
	updates []string
}

func rosterOf(s *facade.Scene) *roster { return facade.GetComponent[*roster](s.Find("Roster")) }

// witness says what it sees, and so shows the order in which scripts run.
type witness struct {
	facade.MonoBehaviour
	Number float64
	Text   string
	Seen   []*facade.GameObject
	Peer   *witness
	Joint  *facade.Joint
}

func (w *witness) Update() {
	line := fmt.Sprintf("%x %q %v", math.Float64bits(w.Number), w.Text, w.Seen == nil)
	for _, seen := range w.Seen {
		if !seen.IsDestroyed() {
			line += fmt.Sprint(seen.GetTransform().GetLocalPosition())
		}
	}
	if w.Peer != nil && w.Peer.GetGameObject() != nil {
		line += w.Peer.Text
	}
	if w.Joint != nil && !w.Joint.GetGameObject().IsDestroyed() {
		line += fmt.Sprint(w.Joint.GetAnchor())
	}
	r := rosterOf(w.Scene())
	r.updates = append(r.updates, line)
}

// edit is one operation, which can be applied to several scenes.
type edit struct {
	kind, object, other, choice int
	vector                      mgl32.Vec3
	number                      float64
	text                        string
}

func drawEdit(t *rapid.T) edit {
	// Rapid favours small numbers, so the remainders of large ones spread the edits more evenly.
	index := rapid.Map(rapid.Uint32(), func(n uint32) int { return int(n * 2654435761 >> 12) })
	coordinate := func() float32 { return float32(index.Draw(t, "coordinate")%801-400) / 100 }
	return edit{
		kind:   index.Draw(t, "kind"),
		object: index.Draw(t, "object"),
		other:  index.Draw(t, "other"),
		choice: index.Draw(t, "choice"),
		vector: mgl32.Vec3{coordinate(), coordinate(), coordinate()},
		number: rapid.Float64().Draw(t, "number"),
		text:   rapid.StringN(0, 5, -1).Draw(t, "text"),
	}
}

func choose[T any](e edit, among ...T) T { return among[e.choice%len(among)] }

func (e edit) apply(k kit) {
	r := rosterOf(k.Scene)
	kind := e.kind % 28
	if kind < 3 || len(r.Objects) == 0 {
		r.Objects = append(r.Objects, e.spawn(k))
		return
	}
	o := r.Objects[e.object%len(r.Objects)]
	other := r.Objects[e.other%len(r.Objects)]
	if kind < 7 || o.IsDestroyed() || other.IsDestroyed() {
		k.Step(frame)
		return
	}
	switch kind {
	case 7, 8:
		w := &witness{Number: e.number, Text: e.text, Peer: facade.GetComponent[*witness](other)}
		w.Seen = choose[[]*facade.GameObject](e, nil, []*facade.GameObject{}, []*facade.GameObject{other, o})
		w.Joint = choose(e, append(jointsOf(other), nil)...)
		w.SetEnabled(e.choice%7 != 0)
		o.AddComponent(w)
	case 9, 10:
		if canCarry(other) {
			_ = o.GetTransform().SetParentLocal(other.GetTransform())
		}
	case 11:
		o.SetActive(e.choice%3 != 0)
		o.GetTransform().Rotate(mgl32.Vec3{0, 1, 0}, e.vector[0])
	case 12:
		choose(e, hide, func(o *facade.GameObject) { ecs.Remove[ecs.Inactive](k.World(), o.Entity()) })(o)
	case 13:
		facade.Data[cargo](o).Set(cargo{[]string{e.text}, other.Entity()})
		o.SetLayerIndex(e.choice % 32)
	case 14:
		o.DestroyAfter(time.Duration(e.choice%20) * frame)
	case 15:
		k.painted().Parts[0].Material.Color = e.vector
	case 16, 17, 18:
		e.join(o, other)
	case 19:
		if joint := choose(e, append(jointsOf(o), nil)...); joint != nil {
			o.RemoveComponent(joint)
		}
	default:
		e.drive(o)
	}
}

// join leaves dynamic bodies alone, as a file does not keep the impulses that hold them.
func (e edit) join(o, other *facade.GameObject) {
	if !canCarry(o) || !canCarry(other) {
		return
	}
	if other == o {
		other = nil
	}
	joint := choose(e,
		facade.NewFixedJoint(other),
		facade.NewHingeJoint(other, e.vector, alongX),
		facade.NewBallJoint(other, e.vector, up),
		facade.NewSliderJoint(other, alongZ),
		facade.NewDistanceJoint(other, e.vector, up),
		facade.NewSpringJoint(other, e.vector, up, 3, 1),
	)
	joint.SetCollide(e.other%2 == 0)
	joint.SetBreakForce(float32(e.other % 3))
	if e.choice%6 > 0 && e.object%2 == 0 {
		joint.SetLimits(0, 2)
		joint.SetMotor(e.vector[0], 1)
	}
	o.AddComponent(joint)
}

// canCarry avoids what a file does not keep. A dynamic body would get its children's colliders, and so contacts.
// An agent would move before or after another that it carries, by the order of their tables.
func canCarry(o *facade.GameObject) bool {
	body := o.GetRigidbody()
	return o.GetNavAgent() == nil && (body == nil || body.IsKinematic())
}

func (e edit) spawn(k kit) *facade.GameObject {
	name := []string{"", "a", "a#1", "b", "\"\n\\"}[e.object%5]
	o := k.NewGameObject(name, facade.NewTransform(mgl32.Vec3{e.vector[0], 1, e.vector[2]}))
	part := k.painted().Parts[e.other%2]
	switch e.choice % 8 {
	case 1:
		o.AddComponent(facade.NewMeshRenderer(part.Mesh, []*asset.Material{part.Material, new(*part.Material)}[e.object%2]))
	case 2:
		model := []*asset.Model{k.painted(), k.painted().Scenes[1], k.withBorrowedClip()}[e.other%3]
		o.AddComponent(facade.NewModelRenderer(model))
		o.AddComponent(facade.NewAnimationStateMachine(must(facade.NewAnimationStates(model, facade.GuessAnimationStates(model)...))))
	case 3:
		o.AddComponent(facade.NewRigidbody())
		o.GetRigidbody().SetKinematic(e.other%2 == 0)
	case 4:
		o.AddComponent(facade.NewCapsuleCollider(0.4, 1.8))
		o.AddComponent(facade.NewCharacterController())
		o.GetCharacterController().SetRidesPlatforms(e.other%2 == 0)
		o.GetCharacterController().SetTurnsWithPlatforms(e.other%3 == 0)
	case 5:
		o.AddComponent(facade.NewNavAgent())
		o.GetNavAgent().SetRadius(0) // Two on the same spot would part by the order of their rows, which a file does not keep.
	case 6:
		o.AddComponent(facade.NewAudioSource(must(k.library.Sound("tone.ogg"))))
	}
	return o
}

// drive sets going whatever an object has.
func (e edit) drive(o *facade.GameObject) {
	if machine := o.GetAnimationStateMachine(); machine != nil && e.other%2 == 0 {
		machine.RequestStateChange(choose(e, machine.GetStates().List()...).Type)
	} else if machine != nil {
		clip := choose(e, o.GetAnimator().GetModel().Clips...)
		_ = o.GetAnimator().Play(facade.Motion{Clip: clip.Name, Speed: 4 * e.vector[0], Fade: 0.1})
	}
	if body := o.GetRigidbody(); body != nil {
		choose(e, body.MovePosition, body.AddForce, body.AddImpulse, body.SetAngularVelocity, func(axis mgl32.Vec3) {
			body.MoveRotation(mgl32.QuatRotate(axis[0], alongX))
		})(e.vector)
	}
	if character := o.GetCharacterController(); character != nil {
		character.Move(e.vector)
	}
	if agent := o.GetNavAgent(); agent != nil {
		choose(e, agent.SetDestination, agent.SetDestination, agent.Warp, func(mgl32.Vec3) { agent.Stop() })(e.vector)
	}
	if source := o.GetAudioSource(); source != nil {
		source.SetLoop(e.other%2 == 0)
		choose(e, source.Play, source.Play, source.Stop)()
	}
}

// observe describes an object through its getters, so that two scenes can be compared without trusting Save.
func observe(o *facade.GameObject) string {
	if o.IsDestroyed() {
		return "destroyed"
	}
	t := o.GetTransform()
	seen := []any{strconv.Quote(o.GetName()), o.GetLayerIndex(), o.IsActive(), isHidden(o), facade.Data[cargo](o).Get().Items}
	seen = append(seen, t.GetLocalPosition(), t.GetLocalRotation(), t.GetPosition())
	for _, child := range t.GetChildren() {
		seen = append(seen, child.GetLocalPosition())
	}
	if renderer := o.GetMeshRenderer(); renderer != nil {
		seen = append(seen, len(renderer.GetMesh().Data().Morphs), renderer.GetMaterial().Color)
	}
	if animator := o.GetAnimator(); animator != nil {
		model := animator.GetModel()
		seen = append(seen, len(model.Parts), len(model.Clips), animator.GetTime(), animator.HasEnded(), o.GetAnimationStateMachine().GetState())
	}
	if body := o.GetRigidbody(); body != nil {
		seen = append(seen, body.GetVelocity(), body.GetAngularVelocity())
	}
	if character := o.GetCharacterController(); character != nil {
		ground, _ := character.GetGround()
		obstacle, _ := character.GetObstacle()
		seen = append(seen, character.IsGrounded(), ground.Point, obstacle.Normal)
	}
	for _, j := range jointsOf(o) {
		// A joint whose other side waits to be torn down is saved as it will be then.
		lost := j.GetOther() != nil && j.GetOther().IsDestroyed()
		seen = append(seen, j.GetKind(), j.GetAnchor(), j.GetAxis(), j.GetOtherAnchor(), j.GetCollide(), j.GetBreakForce(), j.HasLimits())
		seen = append(seen, fmt.Sprint(j.GetLimits()), fmt.Sprint(j.GetMotor()), fmt.Sprint(j.GetSpring()), j.IsBroken() || lost)
		if other := j.GetOther(); !other.IsDestroyed() {
			seen = append(seen, other.GetTransform().GetPosition())
		}
	}
	if agent := o.GetNavAgent(); agent != nil {
		seen = append(seen, agent.IsMoving(), agent.GetVelocity())
	}
	if source := o.GetAudioSource(); source != nil {
		seen = append(seen, source.IsPlaying(), source.GetTime())
	}
	return fmt.Sprintln(seen...)
}

// expectAlike compares the objects, and the updates since it was last called.
func expectAlike(t *rapid.T, got, want kit) {
	t.Helper()
	a := rosterOf(got.Scene)
	b := rosterOf(want.Scene)
	expect.Equal(t, []int{len(a.Objects), len(a.updates)}, []int{len(b.Objects), len(b.updates)})
	for i := range a.Objects {
		expectNearlySameText(t, observe(a.Objects[i]), observe(b.Objects[i]))
	}
	for i := range a.updates {
		expectNearlySameText(t, a.updates[i], b.updates[i])
	}
	a.updates = nil
	b.updates = nil
}

var number = regexp.MustCompile(`-?\d+(\.\d+)?(e[-+]\d+)?`)

// expectNearlySameText lets numbers differ a little, as physics keeps more digits of a body's pose than a file does.
func expectNearlySameText(t *rapid.T, got, want string) {
	t.Helper()
	if got == want {
		return
	}
	expect.Equal(t, number.ReplaceAllString(got, "0"), number.ReplaceAllString(want, "0"))
	wanted := number.FindAllString(want, -1)
	for i, text := range number.FindAllString(got, -1) {
		if math.Abs(must(strconv.ParseFloat(text, 64))-must(strconv.ParseFloat(wanted[i], 64))) > 1e-2 {
			t.Fatalf("got %s where %s should be\ngot  %swant %s", text, wanted[i], got, want)
		}
	}
}
