package assetfile

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/assetfile/loaded"
)

// This file makes a changed copy of a model again, from a later version of its file.

// renewModel keeps a copy's half turn, its choice of parts and materials, and its added clips.
// One whose skeleton the game has changed stays as it is, since nothing says how to make that change again.
func (c *Catalog) renewModel(model *asset.Model) (*asset.Model, error) {
	was, now := c.versionsOf(model)
	scene := was.sceneOf(model)
	base := &was.Scenes[scene]
	if scene == was.defaultScene() {
		scene = now.defaultScene()
	}
	if !hasIndex(now.Scenes, scene) {
		return nil, fmt.Errorf("%s has no scene %d", now.path(), scene)
	}
	live := now.Scenes[0].Scenes[scene]
	renewed := now.Scenes[scene]
	if model.HalfTurn {
		base = base.Turned()
		renewed = *renewed.Turned()
	}
	if !reflect.DeepEqual([]any{model.Nodes, model.Rest, model.Skins}, []any{base.Nodes, base.Rest, base.Skins}) {
		return model, nil
	}

	var err error
	renewed.Clips, err = c.renewClips(model, base, &renewed)
	if err != nil {
		return nil, err
	}
	renewed.Parts, err = c.renewParts(model, base, &renewed)
	switch {
	case err != nil:
		return nil, err
	case sameModel(&renewed, live):
		return live, nil
	case was == now && sameModel(&renewed, model):
		return model, nil
	}
	return &renewed, checkModel(&renewed)
}

// renewParts leaves out those that the file has lost.
func (c *Catalog) renewParts(model, base, later *asset.Model) (parts []asset.Part, err error) {
	if slices.Equal(model.Parts, base.Parts) {
		return slices.Clone(later.Parts), nil
	}
	nodes := MatchNodes(base, later)
	basePlaces := placesOf(base)
	laterParts := partsByPlace(later)
	for _, part := range model.Parts {
		material, _ := newestOf(c, part.Material) // A material never fails.
		index := slices.IndexFunc(base.Parts, func(own asset.Part) bool { return own.Node == part.Node && own.Mesh == part.Mesh })
		if index >= 0 {
			renewed, found := laterParts[basePlaces[index]]
			if part.Material != base.Parts[index].Material {
				renewed.Material = material
			}
			if found {
				parts = append(parts, renewed)
			}
			continue
		}
		// The game has put a mesh of its own choice at a node.
		if !hasIndex(nodes, part.Node) || nodes[part.Node] < 0 {
			continue
		}
		part.Node = nodes[part.Node]
		part.Material = material
		part.Mesh, err = newestOf(c, part.Mesh)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// renewClips leaves out those that their files have lost. A copy that has all of its file's clips gets the new ones too.
func (c *Catalog) renewClips(model, base, later *asset.Model) (clips []asset.Clip, err error) {
	added := model.Clips
	isSame := func(a, b asset.Clip) bool {
		return a.Name == b.Name && a.Duration == b.Duration && sameList(a.Tracks, b.Tracks)
	}
	if count := len(base.Clips); len(added) >= count && slices.EqualFunc(added[:count], base.Clips, isSame) {
		added = added[count:]
		clips = slices.Clone(later.Clips)
	}
	for i := range added {
		clip, err := c.renewClip(&added[i], model, later)
		if err != nil {
			return nil, err
		}
		if clip != nil {
			clip.Name = added[i].Name
			clips = append(clips, *clip)
		}
	}
	return clips, nil
}

// renewClip takes one of a model's clips from its file again, for a later version of the model.
// It keeps the keys of one that was made in code, or whose file has not been reloaded.
func (c *Catalog) renewClip(clip *asset.Clip, model, later *asset.Model) (*asset.Clip, error) {
	from := *model
	var ranges [][2]float32
	if source := loaded.SourceOfClip(clip); source != nil && c.latestModel(source.Path) != nil {
		from = OriginOf(c.latestModel(source.Path)).Scenes[0]
		index, err := from.FindClip(source.Clip)
		if err != nil {
			return nil, nil
		}
		clip = &from.Clips[index]
		ranges = source.Ranges
	}

	// The clips are added to a scratch copy, under their numbers.
	from.Clips = []asset.Clip{*clip}
	from.Clips[0].Name = "0"
	scratch := new(*later)
	scratch.Clips = from.Clips
	var err error
	isSame := func(a, b asset.Node) bool { return a.Name == b.Name && a.WeightCount == b.WeightCount }
	if !slices.EqualFunc(from.Nodes, later.Nodes, isSame) {
		from.Clips[0].Name = clip.Name
		scratch.Clips = nil
		scratch, err = scratch.WithClip("0", &from, "#0")
	}
	for i := 0; i < len(ranges) && err == nil; i++ {
		scratch, err = scratch.WithClipRange(strconv.Itoa(i+1), strconv.Itoa(i), ranges[i][0], ranges[i][1])
	}
	if err != nil {
		return nil, fmt.Errorf("a clip that was made from %q: %w", clip.Name, err)
	}
	return &scratch.Clips[len(ranges)], nil
}
