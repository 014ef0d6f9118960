package facade_test

import (
	"regexp"
	"testing"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

// wellLived is every order in which one script may get its hooks, a letter each.
var wellLived = regexp.MustCompile(`^(I(ED)*(ESU*D(EU*D)*)?X)?$`)

// chaos makes random calls from inside every kind of hook.
type chaos struct {
	t       *rapid.T
	scene   *facade.Scene
	objects []*facade.GameObject
	scripts []*gremlin
	calls   int // how many more may be made
}

type gremlin struct {
	facade.MonoBehaviour
	chaos      *chaos
	order      int
	hooks      string
	lastUpdate uint64
}

func (g *gremlin) hook(letter string) {
	expect.Same(g.chaos.t, g.Scene().World().Deferring(), false)
	g.hooks += letter
	for g.chaos.calls > 0 && rapid.Bool().Draw(g.chaos.t, "act") {
		g.chaos.act()
	}
}

func (g *gremlin) ExecutionOrder() int { return g.order }
func (g *gremlin) Init()               { g.hook("I") }
func (g *gremlin) OnEnable()           { g.hook("E") }
func (g *gremlin) Start()              { g.hook("S") }
func (g *gremlin) OnDisable()          { g.hook("D") }
func (g *gremlin) OnDestroy()          { g.hook("X") }

func (g *gremlin) Update() {
	frame := g.Scene().Clock().Frame()
	expect.Same(g.chaos.t, g.lastUpdate < frame && g.due(), true)
	g.lastUpdate = frame
	g.hook("U")
}

func (g *gremlin) due() bool {
	o := g.GetGameObject()
	return !o.IsDestroyed() && o.IsActiveInHierarchy() && g.IsEnabled()
}

func (c *chaos) newScript() *gremlin {
	g := &gremlin{chaos: c, order: rapid.IntRange(-1, 1).Draw(c.t, "order")}
	c.scripts = append(c.scripts, g)
	return g
}

func (c *chaos) anyObject() *facade.GameObject {
	var readable []*facade.GameObject
	for _, o := range c.objects {
		if c.scene.World().Alive(o.Entity()) {
			readable = append(readable, o)
		}
	}
	if len(readable) < 3 {
		c.objects = append(c.objects, c.scene.NewGameObject("o"))
		return c.objects[len(c.objects)-1]
	}
	return rapid.SampledFrom(readable).Draw(c.t, "object")
}

func (c *chaos) act() {
	c.calls--
	o := c.anyObject()
	g := c.scripts[len(c.scripts)-1-rapid.IntRange(0, len(c.scripts)-1).Draw(c.t, "script")]
	switch rapid.IntRange(0, 11).Draw(c.t, "call") {
	case 0, 1:
		o.AddComponent(c.newScript())
	case 2:
		c.objects = append(c.objects, c.scene.NewGameObject("o", c.newScript(), c.newScript()))
	case 3, 4:
		o.SetActive(!o.IsActive())
	case 5:
		g.SetEnabled(!g.IsEnabled())
	case 6:
		if owner := g.GetGameObject(); owner != nil {
			owner.RemoveComponent(g)
		}
	case 7:
		o.Destroy()
	case 8:
		o.OnDestroy()
	case 9, 10:
		_ = o.GetTransform().SetParent(c.anyObject().GetTransform()) // a cycle may be refused
	case 11:
		for range c.scene.World().Query().Tables() {
			c.act()
			c.act()
			break
		}
	}
}

func TestAnyCallInAnyHookKeepsEachScriptsHooksInOrder(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		c := &chaos{t: t, scene: facade.NewScene()}
		c.newScript()
		for range 15 {
			c.calls = 12
			c.act()
			c.scene.Step(frame)

			c.calls = 0
			c.scene.Step(frame)
			for _, g := range c.scripts {
				expect.Same(t, g.lastUpdate == c.scene.Clock().Frame(), g.due())
			}
		}
		c.calls = 5
		c.scene.Close()
		expect.Same(t, c.scene.World().Len(), 0)
		for _, g := range c.scripts {
			if !wellLived.MatchString(g.hooks) || g.GetGameObject() != nil {
				t.Fatalf("a script got the hooks %s, and is left on %v", g.hooks, g.GetGameObject())
			}
		}
	})
}
