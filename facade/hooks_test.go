package facade_test

import (
	"testing"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

type (
	wrongArguments struct{ facade.MonoBehaviour }
	wrongContact   struct{ facade.MonoBehaviour }
	wrongCase      struct{ facade.MonoBehaviour }
	unityAwake     struct{ facade.MonoBehaviour }
	unityStay      struct{ facade.MonoBehaviour }
	unityTrigger   struct{ facade.MonoBehaviour }
	basePointer    struct{ *facade.MonoBehaviour }
	parentPointer  struct{ *drifter }
	fakeCamera     struct{ facade.Camera }
	fakeTransform  struct{ *facade.Transform }

	walker    struct{ steps int }
	talker    struct{ words int }
	ambiguous struct {
		facade.MonoBehaviour
		walker
		talker
	}
	deeplyAmbiguous   struct{ ambiguous }
	resolved          struct{ ambiguous }
	deepTalker        struct{ talker }
	unevenlyAmbiguous struct {
		facade.MonoBehaviour
		walker
		deepTalker
	}
	twoBases struct {
		facade.MonoBehaviour
		drifter
	}
	heir struct {
		drifter
		behaviour *walker
	}
	generic[T any] struct{ ambiguous }
	shadowed       struct {
		drifter
		Update bool
	}
)

func (*wrongArguments) Update(float32)                {}
func (*wrongContact) OnTriggerEnter()                 {}
func (*wrongCase) Lateupdate()                        {}
func (*unityAwake) Awake()                            {}
func (*unityStay) OnCollisionStay(*facade.GameObject) {}
func (*unityTrigger) OnTriggerStay()                  {}
func (w *walker) Update()                             { w.steps++ }
func (t *talker) Update()                             { t.words++ }

func (g *generic[T]) Update() { g.steps++ }

func (r *resolved) Update() {
	r.walker.Update()
	r.talker.Update()
}

func TestScriptsWhoseHooksWouldNotRunAreRefused(t *testing.T) {
	s := newStage(t)
	taken := &drifter{}
	camera := facade.NewCamera()
	s.NewGameObject("Owner", taken, camera)
	o := s.NewGameObject("Hero")
	for _, test := range []struct {
		component facade.Component
		fix       string
	}{
		{&wrongArguments{}, "func (s *facade_test.wrongArguments) Update()"},
		{&wrongContact{}, "OnTriggerEnter(other *facade.GameObject)"},
		{&wrongCase{}, "LateUpdate()"},
		{&unityAwake{}, "rename it to Init"},
		{&unityStay{}, "rename it to OnCollision"},
		{&unityTrigger{}, "rename it to OnTrigger"},
		{&basePointer{}, "embed facade.MonoBehaviour, without the *"},
		{basePointer{&facade.MonoBehaviour{}}, "without the *"},
		{&parentPointer{&drifter{}}, "embed facade_test.drifter, without the *"},
		{&ambiguous{}, "its own Update"},
		{&deeplyAmbiguous{}, "its own Update"},
		{&unevenlyAmbiguous{deepTalker: deepTalker{}}, "embedded facade_test.talker"},
		{&twoBases{}, "exactly one base"},
		{&shadowed{}, "its own Update"},
		{&fakeCamera{}, "embeds a built-in"},
		{&fakeTransform{}, "embeds a built-in"},
		{taken, `already attached to "Owner"`},
		{camera, `already attached to "Owner"`},
		{nil, "nil"},
		{(*drifter)(nil), "nil"},
	} {
		expect.Panic(t, func() { o.AddComponent(test.component) }, "AddComponent", `"Hero"`, test.fix)
		expect.Panic(t, func() { s.NewGameObject("New", s.probe("a"), test.component) }, "NewGameObject", test.fix)
	}
	twice := &drifter{}
	expect.Panic(t, func() { s.NewGameObject("New", twice, twice) }, "twice")
	expect.Panic(t, func() { o.RemoveComponent(taken) }, `belongs to "Owner"`)
	expect.Panic(t, func() { twice.GetTransform() }, "AddComponent")
	expect.Equal(t, s.World().Len(), 2)
	expect.Equal(t, len(facade.GetComponents[facade.Component](o)), 1)
	s.saw("")
}

func TestAmbiguityThatTheScriptResolvesIsAccepted(t *testing.T) {
	s := newStage(t)
	script := &resolved{}
	s.NewGameObject("o", script, &heir{behaviour: &walker{}}, &generic[int]{})
	s.tick()
	expect.Equal(t, script.steps+script.words, 2)
}

func TestCopyOfAnAttachedScriptIsANewScript(t *testing.T) {
	s := newStage(t)
	original := &drifter{Velocity: up}
	s.NewGameObject("original", original)
	s.Advance(50 * frame)
	clone := *original
	expect.Panic(t, func() { clone.SetEnabled(false) }, "copy", "pointer receivers")
	s.NewGameObject("clone", &clone)
	s.Advance(50 * frame)
	expectVector(t, original.GetTransform().GetPosition(), up.Mul(2))
	expectVector(t, clone.GetTransform().GetPosition(), up)
}
