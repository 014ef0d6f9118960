package arena

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render/ui"
)

const hudInterval = 100 * time.Millisecond

// bagCounts is the hero's swords, armor and potions, followed by its items.
type bagCounts [3 + int(itemCount)]int

// keyLabels names the keys of the skills, the potion and the attack.
type keyLabels [skillCount + 2]string

// hud shows how the match stands, and the controls.
type hud struct {
	facade.MonoBehaviour
	match *Match

	health, bossHealth, time, zone, banner *facade.Widget
	cooldowns                              [skillCount]*facade.Widget
	help                                   *facade.Widget
	slotKeys                               [skillCount + 1]*facade.Widget // the skills' and the potion's
	potions                                *facade.Widget
	counts                                 [itemCount]*facade.Widget
	crafts                                 [recipeCount]*facade.Button
	bannerTimer                            *facade.Timer

	// These are the values that the texts show, so that a text is made again only when its value changes.
	shownSecond, shownHealth int
	shownBag                 bagCounts
	shownKeys                keyLabels
}

func addHUD(m *Match) *hud {
	h := &hud{match: m, shownSecond: -1, shownBag: bagCounts{-1}}
	markUnsaved(m.Scene().NewGameObject("HUD", h, &minimap{match: m}, &highlight{hero: m.Hero}, &pause{}))
	return h
}

func (h *hud) Init() {
	s := h.Scene()
	top := addWidget(s, nil, newBox(210, 58), facade.AnchorTop, 0, 10)
	h.time = addWidget(s, top, newLabel("", 26, paper), facade.AnchorTop, 0, 3)
	h.zone = addWidget(s, top, newLabel("", 14, faint), facade.AnchorBottom, 0, -6)

	h.bossHealth = addWidget(s, nil, facade.NewBar(460, 20, violet), facade.AnchorTop, 0, 78)
	h.bossHealth.SetText("Golem")
	h.bossHealth.SetTextSize(14)
	h.banner = addWidget(s, nil, newLabel("", 28, gold), facade.AnchorTop, 0, 120)

	help := addWidget(s, nil, newBox(0, 0), facade.AnchorTopLeft, 10, 10)
	padding := facade.NewColumn(0)
	padding.SetPadding(ui.InsetsOf(10))
	help.GetGameObject().AddComponent(padding)
	h.help = addWidget(s, help, newLabel("", 14, paper), facade.AnchorTopLeft, 0, 0)

	h.addSkillBar()
	h.addBag()
	h.refresh()
	h.InvokeRepeating(0, hudInterval, h.refresh)
}

func (h *hud) keyOf(action string) string {
	return deviceOf(h.Scene()).labelOf(h.Input(), action)
}

// refreshKeys follows the device in use, and the keyboard's layout, which a window tells only once it runs.
func (h *hud) refreshKeys() {
	now := keyLabels{skillCount: h.keyOf(actionDrink), skillCount + 1: h.keyOf(actionStrike)}
	for i, skill := range skills {
		now[i] = h.keyOf(skill.name)
	}
	if now == h.shownKeys {
		return
	}
	h.shownKeys = now
	for i, key := range h.slotKeys {
		key.SetText(now[i])
	}
	help := padHelp
	if !deviceOf(h.Scene()).pad {
		help = fmt.Sprintf(keysHelp, now[skillCount+1], strings.Join(now[:skillCount], " "), now[skillCount])
	}
	h.help.SetText(help)
	h.shownBag = bagCounts{-1} // The buttons for crafting name their keys too.
}

func (h *hud) addSkillBar() {
	s := h.Scene()
	bar := addWidget(s, nil, newBox(372, 112), facade.AnchorBottom, 0, -10)
	h.health = addWidget(s, bar, facade.NewBar(348, 20, rgba{0.3, 0.72, 0.32, 1}), facade.AnchorBottom, 0, -10)
	h.health.SetTextSize(14)
	slot := func(i int, picture string) *facade.Widget {
		image := addWidget(s, bar, facade.NewImage(icon(picture), 60, 60), facade.AnchorTopLeft, 12+72*float32(i), 12)
		cover := addWidget(s, image, facade.NewPanel(60, 60, rgba{0, 0, 0, 0.65}), facade.AnchorCenter, 0, 0)
		cover.SetTextSize(26)
		cover.SetCornerRadius(8)
		key := addWidget(s, image, facade.NewPanel(24, 20, rgba{0.07, 0.09, 0.14, 1}), facade.AnchorTopLeft, -5, -5)
		key.SetCornerRadius(5)
		h.slotKeys[i] = key
		key.SetTextSize(14)
		return cover
	}
	for i, skill := range skills {
		h.cooldowns[i] = slot(i, skill.icon)
	}
	h.potions = slot(int(skillCount), "potion")
	h.potions.SetSize(mgl32.Vec2{22, 22})
	h.potions.SetAnchor(facade.AnchorBottomRight)
	h.potions.SetTextSize(17)
}

func (h *hud) addBag() {
	s := h.Scene()
	bag := h.match.Hero.Bag
	box := addWidget(s, nil, newBox(288, 178), facade.AnchorBottomLeft, 10, -10)
	for what, name := range itemNames {
		addWidget(s, box, facade.NewImage(icon(name), 32, 32), facade.AnchorTopLeft, 12+68*float32(what), 10)
		h.counts[what] = addWidget(s, box, newLabel("", 20, paper), facade.AnchorTopLeft, 48+68*float32(what), 14)
	}
	for r := range recipeCount {
		y := 54 + 40*float32(r)
		h.crafts[r] = addButton(box, recipes[r].name, 140, 34, facade.AnchorTopLeft, 12, y, func() { bag.craft(r) })
		h.crafts[r].GetGameObject().GetWidget().SetTextSize(15)
		x := float32(162)
		for what, cost := range recipes[r].cost {
			if cost > 0 {
				addWidget(s, box, facade.NewImage(icon(itemNames[what]), 26, 26), facade.AnchorTopLeft, x, y+4)
				addWidget(s, box, newLabel(strconv.Itoa(cost), 16, faint), facade.AnchorTopLeft, x+30, y+7)
				x += 56
			}
		}
	}
}

func (h *hud) announce(text string) {
	h.banner.SetText(text)
	h.bannerTimer.Stop()
	h.bannerTimer = h.Invoke(3500*time.Millisecond, func() { h.banner.SetText("") })
}

func (h *hud) refresh() {
	m := h.match
	health := m.Hero.health.Get()
	points := int(math.Ceil(float64(health.Points)))
	if points != h.shownHealth {
		h.shownHealth = points
		h.health.SetValue(mgl32.Clamp(health.Points/health.Max, 0, 1))
		h.health.SetText(fmt.Sprintf("%d / %.0f", points, health.Max))
	}
	h.bossHealth.GetGameObject().SetActive(m.Boss != nil)
	if m.Boss != nil {
		health := m.Boss.creature().health()
		h.bossHealth.SetValue(mgl32.Clamp(health.Points/health.Max, 0, 1))
	}
	for i, wait := range m.Hero.Cooldowns {
		h.cooldowns[i].GetGameObject().SetActive(wait > 0)
		if wait > 0 {
			h.cooldowns[i].SetText(strconv.Itoa(int(wait) + 1))
		}
	}
	if h.shownSecond != int(m.Time) {
		h.shownSecond = int(m.Time)
		h.time.SetText(formatTime(m.Time))
		h.zone.SetText(zoneStatus(m.Time))
	}
	h.refreshKeys()
	h.refreshBag(m.Hero.Bag)
}

func zoneStatus(time float32) string {
	_, coming := zoneAt(time)
	switch {
	case time < coming.from:
		return "The zone closes in " + formatTime(coming.from-time+1)
	case time < coming.to:
		return "The zone is closing"
	}
	return "The zone has closed"
}

func (h *hud) refreshBag(bag *Inventory) {
	now := bagCounts{bag.Sword, bag.Armor, bag.Potions}
	copy(now[3:], bag.Items[:])
	if now == h.shownBag {
		return
	}
	h.shownBag = now
	h.potions.SetText(strconv.Itoa(bag.Potions))
	for what, count := range bag.Items {
		h.counts[what].SetText(strconv.Itoa(count))
	}
	for r := range recipeCount {
		label := fmt.Sprintf("[%s] %s", h.keyOf(recipes[r].name), recipes[r].name)
		if r != potion {
			label += fmt.Sprintf(" %d/%d", *bag.owned(r), recipes[r].limit)
		}
		h.crafts[r].GetGameObject().GetWidget().SetText(label)
		h.crafts[r].SetInteractable(bag.canCraft(r))
	}
}
