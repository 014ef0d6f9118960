package facade_test

import (
	"bytes"
	"fmt"
	"io"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

// These are ways in which a save or a copy could lose something without a word.

type rifle struct{ Ammo int }

// calibre can read only the text of its zero value.
type calibre int

func (c calibre) MarshalText() ([]byte, error) { return fmt.Append(nil, int(c)), nil }

func (*calibre) UnmarshalText(text []byte) error {
	if string(text) != "0" {
		return fmt.Errorf("there is no calibre %s", text)
	}
	return nil
}

type armoury struct {
	facade.MonoBehaviour
	Rack     []rifle
	Own      rifle
	Equipped *rifle
	Worn     map[*rifle]int
	Spare    *facade.Light
	Calibre  calibre
	Reload   *facade.Timer
	Bought   time.Time
}

func newArmouryStage(t *testing.T, options ...facade.Option) *stage {
	return newStage(t, append(options, facade.WithScript[*armoury]("Armoury"), facade.WithScript[*probe]("-"))...)
}

func TestSaveRefusesWhatWouldComeBackOtherwise(t *testing.T) {
	for cause, spoil := range map[string]func(*armoury){
		"keep an index":     func(a *armoury) { a.Equipped = &a.Rack[1] },
		"holds or points":   func(a *armoury) { a.Equipped = &a.Own },
		"no order":          func(a *armoury) { a.Worn = map[*rifle]int{{1}: 1, {2}: 2} },
		"is not attached":   func(a *armoury) { a.Spare = facade.NewPointLight(3) },
		"UnmarshalText":     func(a *armoury) { a.Calibre = 7 },
		"again in OnEnable": func(a *armoury) { a.Reload = a.Invoke(time.Second, func() {}) },
	} {
		s := newArmouryStage(t)
		a := &armoury{Rack: []rifle{{1}, {2}}, Equipped: &rifle{3}}
		s.NewGameObject("Hero", a)
		expect.NoError(t, s.Save(io.Discard))
		spoil(a)
		expect.Error(t, s.Save(io.Discard), "Hero", "Armoury", cause)
	}
}

func TestSaveIsRefusedWhileTheSceneIsTornDown(t *testing.T) {
	for _, end := range []func(*stage){(*stage).Close, func(s *stage) { s.ChangeScene(func(*facade.Scene) {}); s.tick() }} {
		s := newArmouryStage(t)
		_, saver := s.object("saver")
		var err error
		saver.on["Disable"] = func() { err = s.Save(io.Discard) }
		end(s)
		expect.Error(t, err, "torn down", "save before")
	}
}

func TestChangeSceneFromReplacesKeptObjectsOnlyWithTheFilesOwn(t *testing.T) {
	s := newArmouryStage(t)
	a := &armoury{Own: rifle{7}}
	s.NewGameObject("Hero", a).SetKeptAcrossScenes(true)
	s.NewGameObject("Tree")
	var file bytes.Buffer
	expect.NoError(t, s.Save(&file))
	a.Own.Ammo = 0
	s.NewGameObject("Music").SetKeptAcrossScenes(true)

	expect.Error(t, s.ChangeSceneFrom(bytes.NewReader(file.Bytes()[:file.Len()/2])), "ChangeSceneFrom", "line")
	s.tick()
	expect.Equal(t, names(s.FindByLayer(0)), []string{"Hero", "Tree", "Music"})

	expect.NoError(t, s.ChangeSceneFrom(&file))
	s.NewGameObject("Latecomer") // which takes an entity that the check had counted on
	s.tick()
	expect.Equal(t, names(s.FindByLayer(0)), []string{"Music", "Hero", "Tree"})
	expect.Equal(t, facade.GetComponent[*armoury](s.Find("Hero")).Own, rifle{7})
}

func TestLastHooksCannotTurnAChangeAside(t *testing.T) {
	s := newStage(t)
	_, hero := s.object("hero")
	hero.on["Destroy"] = func() { s.ChangeScene(func(*facade.Scene) { s.NewGameObject("game over") }) }
	s.ChangeScene(func(*facade.Scene) { s.NewGameObject("level 2") })
	s.tick()
	s.tick()
	expect.Equal(t, names(s.FindByLayer(0)), []string{"level 2"})
}

func TestLoadBringsBackDefaultSettingsUnlessTheFileHasNone(t *testing.T) {
	s := newStage(t)
	var file bytes.Buffer
	expect.NoError(t, s.Save(&file))
	s.Physics().SetGravity(mgl32.Vec3{0, 5, 0})
	expect.NoError(t, s.Load(strings.NewReader(`{"format": "facet-scene", "version": 1, "objects": []}`)))
	expect.Equal(t, s.Physics().Gravity().Y(), 5)
	expect.NoError(t, s.Load(&file))
	expect.Equal(t, s.Physics().Gravity().Y(), -9.81)
}

func TestAssetKeysAndTimesAreReadAsPeopleTypeThem(t *testing.T) {
	sword := &rifle{1}
	s := newArmouryStage(t, facade.WithAsset("Sword", sword))
	expect.NoError(t, s.Load(strings.NewReader(`{"format": "facet-scene", "version": 1, "objects": [{"name": "Hero",
		"scripts": [{"type": "Armoury", "fields": {"Equipped": {"Asset": "Sword"}, "Bought": "2001-02-03 04:05:06Z"}}]}]}`)))
	a := facade.GetComponent[*armoury](s.Find("Hero"))
	expect.Same(t, a.Equipped, sword)
	expect.Equal(t, a.Bought.Hour(), 4)
}

func TestAPrefabRefusesAPointerIntoItsOwnSlice(t *testing.T) {
	a := &armoury{Rack: []rifle{{1}, {2}}}
	a.Equipped = &a.Rack[1]
	expect.Panic(t, func() { facade.PrefabOf(newStage(t).NewGameObject("Hero", a)) }, `"Hero"`, "keep an index")
}

func TestACopyTakesLifetimeFromAWorkbenchButNothingFromALiveObject(t *testing.T) {
	s := newStage(t)
	a := &armoury{}
	s.Advance(5 * time.Second)
	live := s.NewGameObject("Hero", a)
	live.SetKeptAcrossScenes(true)
	live.DestroyAfter(time.Second)
	a.Reload = a.Invoke(time.Second, func() {})
	clone := s.Instantiate(facade.PrefabOf(live), facade.Placement{})
	shot := s.Instantiate(facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
		o := s.NewGameObject("Shot")
		o.DestroyAfter(time.Second)
		return o
	}), facade.Placement{})
	s.Advance(time.Second - frame)
	expect.Equal(t, shot.IsDestroyed(), false)
	s.Advance(frame)
	expect.Equal(t, []bool{shot.IsDestroyed(), clone.IsDestroyed(), clone.IsKeptAcrossScenes()}, []bool{true, false, false})
	expect.Same(t, facade.GetComponent[*armoury](clone).Reload, nil)
}

type stepWaiter struct {
	facade.MonoBehaviour
	steps, waited int
}

func (w *stepWaiter) FixedUpdate() { w.steps++ }

func (w *stepWaiter) OnCollisionEnter(*facade.GameObject) {
	w.StartCoroutine(func(co *facade.Coroutine) {
		before := w.steps
		co.WaitForFixedUpdate()
		w.waited = w.steps - before
	})
}

func TestAContactHookWaitsForTheNextStep(t *testing.T) {
	s := newStage(t)
	w := &stepWaiter{}
	s.NewGameObject("a", facade.NewSphereCollider(1), w)
	s.NewGameObject("b", facade.NewSphereCollider(1))
	s.Advance(5 * frame)
	expect.Equal(t, w.waited, 1)
}

func TestACoroutineUnwindsWithAScriptThatNeverHadInit(t *testing.T) {
	s := newStage(t)
	unwound := false
	first := s.probe("first")
	second := s.probe("second")
	first.on["Init"] = func() {
		second.StartCoroutine(func(co *facade.Coroutine) {
			defer func() { unwound = true }()
			co.WaitForTime(time.Hour)
		})
		first.GetGameObject().RemoveComponent(second)
	}
	s.NewGameObject("both", first, second)
	expect.Equal(t, unwound, true)
}

type (
	event struct {
		time.Time
		Note string
	}
	errand struct {
		event
		Reward int
	}
	price struct {
		*big.Int
		Currency string
	}
	waypoint struct {
		*facade.Transform
		Wait float32
	}
	threat struct {
		*journal
		Level int
	}
	journal struct {
		facade.MonoBehaviour
		Quest        errand
		Price, Free  price
		Route        []*waypoint
		Worst, Least *threat
	}
)

func TestAStructKeepsItsOwnFieldsWhateverItEmbeds(t *testing.T) {
	naming := facade.WithScript[*journal]("Journal")
	s := facade.NewScene(naming)
	written := &journal{
		Quest: errand{event{time.Unix(1e9, 0).UTC(), "slay the golem"}, 500}, Price: price{big.NewInt(5), "gold"}, Free: price{nil, "air"},
	}
	written.Route = []*waypoint{{s.NewGameObject("Gate").GetTransform(), 2}}
	written.Least = &threat{Level: 1}
	s.NewGameObject("Hero", written)

	text := saved(t, s)
	other := facade.NewScene(naming)
	expect.NoError(t, other.Load(strings.NewReader(text)))
	read := facade.GetComponent[*journal](other.Find("Hero"))
	expect.Equal(t, []any{read.Quest, read.Price, read.Free, *read.Least}, []any{written.Quest, written.Price, written.Free, *written.Least})
	expect.Same(t, *read.Route[0], waypoint{other.Find("Gate").GetTransform(), 2})

	written.Worst = &threat{written, 9}
	expect.Error(t, s.Save(io.Discard), "Worst.journal", "unexported")
}
