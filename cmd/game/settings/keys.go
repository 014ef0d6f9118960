package settings

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/systems/input"
)

// wayNames follow an action's name on the screen, by how many ways it has: a button, an axis or a vector.
var wayNames = map[int][]string{1: {""}, 2: {" less", " more"}, 4: {" forward", " left", " back", " right"}}

// Rebindable has the screen offer the first key of each way of these actions, which must be of the keyboard or the mouse.
// It loads the player's choices from facet-GAME-keys.json, beside the settings. Call it once, after binding the defaults.
func (s *Settings) Rebindable(scene *facade.Scene, game string, actions ...string) {
	for _, action := range actions {
		scene.Input().Action(action) // This panics at a name that is not bound.
	}
	s.actions = actions
	if s.valuesFile.path != "" {
		s.keysFile.path = filepath.Join(filepath.Dir(s.valuesFile.path), "facet-"+game+"-keys.json")
	}
	s.keysFile.load(func(text []byte) error { return scene.Input().ReadBindings(bytes.NewReader(text)) })
}

func (s *Settings) saveKeys(in *input.State) error {
	var text bytes.Buffer
	if err := in.WriteBindings(&text); err != nil {
		return err
	}
	return s.keysFile.save(text.Bytes())
}

// keySlot is one way of an action, and the button that shows its first key.
type keySlot struct {
	action string
	way    int
	button *facade.GameObject
}

func bindingOf(in *input.State, action string) input.Binding {
	all := in.AllBindings()
	return all[slices.IndexFunc(all, func(b input.Binding) bool { return b.Name == action })]
}

// key returns KeyNone for a way that a file has left empty.
func (k *keySlot) key(in *input.State) input.Key {
	if keys := bindingOf(in, k.action).Ways[k.way]; len(keys) > 0 {
		return keys[0]
	}
	return input.KeyNone
}

func (k *keySlot) setKey(in *input.State, key input.Key) {
	ways := slices.Clone(bindingOf(in, k.action).Ways)
	var keys []input.Key
	if key != input.KeyNone {
		keys = append(keys, key)
	}
	for i, other := range ways[k.way] {
		if i > 0 && other != key {
			keys = append(keys, other)
		}
	}
	ways[k.way] = keys
	_ = in.SetBinding(input.Binding{Name: k.action, Ways: ways}) // One key has taken the place of another.
	k.button.GetWidget().SetText(in.Label(k.key(in)))
}

func (c *screen) keyRows(in *input.State) (rows []*widgets.Element) {
	for _, action := range c.settings.actions {
		for way, suffix := range wayNames[len(bindingOf(in, action).Ways)] {
			slot := &keySlot{action: action, way: way}
			c.slots = append(c.slots, slot)
			label := strings.ToUpper(action[:1]) + action[1:] + suffix
			button := widgets.Button(in.Label(slot.key(in)), func() { c.askForKey(slot, label) })
			rows = append(rows, row(label, button.Size(170, 32).TextSize(17).Keep(&slot.button))...)
		}
	}
	return rows
}

// askForKey covers the screen and ends the focus, so that the next press works no control.
func (c *screen) askForKey(slot *keySlot, label string) {
	cover := facade.NewPanel(0, 0, mgl32.Vec4{0, 0, 0, 0.6})
	cover.SetFillScreen(true)
	question := widgets.Panel(widgets.Label("Press a key for \"" + label + "\", or Esc to keep it").Name("Question"))
	prompt := widgets.Of(cover, question).BuildIn(c.GetGameObject())
	c.Scene().SetFocus(nil)
	c.asking = &keyQuestion{slot: slot, prompt: prompt, frame: c.Scene().Clock().Frame()}
}

// keyQuestion is a prompt that waits for a key. The frame is that of the press which opened it.
type keyQuestion struct {
	slot   *keySlot
	prompt *facade.GameObject
	frame  uint64
}

// awaitKey takes Escape, or anything on a pad, for a refusal.
func (c *screen) awaitKey() {
	key := pressedKey(c.Input())
	if key == input.KeyNone || c.asking.frame == c.Scene().Clock().Frame() {
		return
	}
	if key != input.KeyEscape && key < input.PadA {
		c.rebind(c.asking.slot, key)
	}
	c.asking.prompt.Destroy()
	c.Scene().SetFocus(c.asking.slot.button)
	c.asking = nil
}

// rebind gives the slot's old key to any other that had the new one, so that none is lost.
func (c *screen) rebind(slot *keySlot, key input.Key) {
	in := c.Input()
	old := slot.key(in)
	for _, other := range c.slots {
		if other.key(in) == key {
			other.setKey(in, old)
		}
	}
	slot.setKey(in, key)
	c.report(c.settings.saveKeys(in))
}

func pressedKey(in *input.State) input.Key {
	for key := range input.Key(input.KeyCount) {
		if in.JustPressed(key) {
			return key
		}
	}
	return input.KeyNone
}
