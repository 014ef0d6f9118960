package dungeon

import (
	"fmt"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestASpoiltObjectIsNamedWithWhatItLacks(t *testing.T) {
	withScript := func(name, rest string) string { return fmt.Sprintf(`"scripts": [{"type": %q, %s}]`, name, rest) }
	for _, c := range []struct{ prefab, change, cause string }{
		{"hero", `"overrides": {"Camera": {"removed": true}}`, "the field Camera is empty"},
		{"hero", `"without": ["CharacterController"]`, "has no CharacterController"},
		{"hero", withScript("Inventory", `"removed": true`), "has no Inventory"},
		{"skeleton", `"without": ["NavAgent"]`, "has no NavAgent"},
		{"skeleton", `"without": ["Animator"]`, "has no Animator"},
		{"skeleton", withScript("Fighter", `"removed": true`), "has no Fighter"},
		{"skeleton", withScript("Enemy", `"removed": true`), "neither a Hero nor an Enemy"},
		{"skeleton", withScript("Fighter", `"fields": {"Health": 0}`), "Health is 0"},
		{"skeleton", `"components": {"Animator": {"Model": {"file": "models/chest.glb"}, "Playing": {"Blend": []}}}`, "Attack"},
		{"chest", `"without": ["Animator"]`, "has no Animator"},
		{"key", withScript("Pickup", `"fields": {"Item": {"Count": 0}}`), "Item.Count is 0"},
		{"torch", `"overrides": {"Light": {"name": "Spoilt", "without": ["Light"]}}`, "has no Light"},
		{"trap", `"overrides": {"Blade": {"name": "Spoilt", "without": ["Joints"]}}`, "has no Joint"},
		{"door", `"overrides": {"Leaf": {"name": "Spoilt", "without": ["Rigidbody", "Joints"]}}`, "has no Rigidbody"},
	} {
		t.Run(c.cause, func(t *testing.T) {
			scene := newScene(1)
			defer scene.Close()
			text := `{"format": "facet-scene", "version": 2, "objects": [` + instance(c.prefab, "Spoilt", vec{}, c.change) + "]}"
			expect.Panic(t, func() { expect.NoError(t, scene.Load(strings.NewReader(text))) }, `on "Spoilt"`, c.cause)
		})
	}
}

func TestALevelWithoutItsHeroOrANamedObjectSaysSo(t *testing.T) {
	g := &Game{Scene: newScene(1)}
	defer g.Scene.Close()
	expect.Panic(t, g.enterLevel, "level.json has no Hero")
	g.Scene.NewGameObject("Bot", &bot{})
	expect.Panic(t, func() { g.Scene.Step(frame) }, `level.json has no object named "Navigation"`)
}
