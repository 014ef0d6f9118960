package reload_test

import (
	"fmt"
	"testing"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

func sceneFile(rest string, values ...any) []byte {
	return fmt.Appendf(nil, `{"format": "facet-scene", "version": 2, "relativePaths": true, `+rest+`}`, values...)
}

func TestAPrefabAndALevelChangeUnderARunningGame(t *testing.T) {
	const (
		lamp = `"objects": [{"name": "Lamp", "components": {"Light": {"Type": "Point", "Range": %d}},
			"scripts": [{"type": "Keeper", "fields": {"Texture": {"file": "../wall.png"}}}]}]`
		level = `"objects": [{"name": "Lamp", "prefab": "prefabs/lamp.json", "position": [%d, 0, 0]}]`
	)
	bothWays(t, func(p *project) {
		p.write("wall.png", pngOf(red))
		p.write("prefabs/lamp.json", sceneFile(lamp, 5))
		p.write("level.json", sceneFile(level, 1))
		_, err := p.scene.OpenFile(p.path("level.json"))
		expect.NoError(p, err)
		prefab, err := p.scene.LoadPrefab(p.path("prefabs/lamp.json"))
		expect.NoError(p, err)
		o := p.scene.Find("Lamp")
		o.GetLight().SetIntensity(7)
		p.watch()

		p.write("prefabs/lamp.json", sceneFile(lamp, 9))
		p.stepUntil("the range is 9", func() bool { return o.GetLight().GetRange() == 9 })
		p.write("level.json", sceneFile(level, 2)[:90])
		p.stepUntil("the error shows", func() bool { return p.notices() != "" })
		expect.Mentions(p, p.notices(), "level.json")
		p.write("level.json", sceneFile(level, 2))
		p.stepUntil("it has moved", func() bool { return o.GetTransform().GetPosition()[0] == 2 })
		p.write("wall.png", pngOf(green))
		p.stepUntil("it is green", func() bool { return colorOf(facade.GetComponent[*keeper](o).Texture) == green })
		expect.Equal(p, p.notices(), "")
		expect.Equal(p, o.GetLight().GetIntensity(), 7)

		later := p.scene.Instantiate(prefab, facade.Placement{})
		expect.Equal(p, later.GetLight().GetRange(), 9)
		expect.Equal(p, colorOf(facade.GetComponent[*keeper](later).Texture), green)
	})
}

func TestAnOpenFileStillKnowsItsOwnAssetsAfterTheirModelIsReloaded(t *testing.T) {
	const level = `"assets": {"animationStates": {"Moves": {"Model": {"file": "arm.gltf"}, "States": [{"Type": "Idle", "Clip": "Idle"}]}}},
		"objects": [{"name": "Arm", "position": [%d, 0, 0], "components": {"AnimationStateMachine": {"States": {"id": "Moves"}}}}]`
	bothWays(t, func(p *project) {
		p.write("arm.gltf", arm())
		p.scene.SetEditing(true)
		file, err := p.scene.OpenText(p.path("level.json"), sceneFile(level, 1))
		expect.NoError(p, err)
		p.mustReload("arm.gltf", arm(addedBone...))
		p.mustReload("arm.gltf", arm(addedClip...))
		expect.NoError(p, file.Update(sceneFile(level, 2)))

		states := p.scene.Find("Arm").GetAnimationStateMachine().GetStates()
		expect.Same(p, states.Model(), p.model("arm.gltf", nil))
		text, err := file.Encode(&states)
		expect.NoError(p, err)
		expect.Equal(p, string(text), `{"id": "Moves"}`)
	})
}
