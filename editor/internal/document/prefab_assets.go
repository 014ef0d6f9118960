package document

import (
	"slices"
	"strings"

	"github.com/facet/facet/editor/internal/document/jsonedit"
)

// assetKeys are all that a reference to an asset may have.
var assetKeys = []string{"asset", "primitive", keyID, keyFile, "scene", "chunk", "mesh", "material", "texture", "sampler"}

// carrier makes values of the scene file right for a prefab in another folder.
type carrier struct {
	*Document
	folder string
	// needed has the copy of each of the scene file's own assets that has been met.
	needed map[*jsonedit.Node]*jsonedit.Node
}

// carryAssets has a new prefab's paths start from its folder, and gives it copies of the scene file's own assets that it refers to.
func (d *Document) carryAssets(prefab *jsonedit.Node, folder string) {
	c := carrier{Document: d, folder: folder, needed: map[*jsonedit.Node]*jsonedit.Node{}}
	for _, entry := range prefab.Get(keyObjects).Items() {
		if path := entry.Get(keyPrefab); path.IsString() {
			c.movePath(path)
		}
		c.carryValues(entry)
		for _, member := range entry.Get(keyOverrides).Items() {
			c.carryValues(member)
		}
	}
	if len(c.needed) == 0 {
		return
	}
	assets := jsonedit.Parse(emptyObject)
	for _, section := range d.root().Get(keyAssets).Items() {
		for _, asset := range section.Items() {
			if copied := c.needed[asset]; copied != nil {
				ensure(assets, section.Key(), emptyObject).Add(asset.Key(), copied, jsonedit.Compact)
			}
		}
	}
	prefab.Add(keyAssets, assets, jsonedit.Tidy, keyOrder...)
}

// carryValues starts from the fields of each part, so that a script with a field named File is not taken for an asset.
func (c *carrier) carryValues(values *jsonedit.Node) {
	parts := slices.Clone(values.Get(keyComponents).Items())
	for _, script := range values.Get(keyScripts).Items() {
		parts = append(parts, script.Get(keyFields))
	}
	for _, part := range parts {
		for _, field := range part.Items() {
			field.Walk(c.carry)
		}
	}
}

func (c *carrier) carry(node *jsonedit.Node) {
	isOther := func(item *jsonedit.Node) bool { return !slices.Contains(assetKeys, strings.ToLower(item.Key())) }
	if !node.IsObject() || slices.ContainsFunc(node.Items(), isOther) {
		return
	}
	if path := node.Get(keyFile); path.IsString() && (path.Key() == keyFile || path.Text() != "" && exists(c.diskPath(path.Text()))) {
		c.movePath(path)
	}
	if !node.Get(keyID).IsString() {
		return
	}
	// Only the field's type says which section is meant, and a copy too many does no harm.
	for _, section := range c.root().Get(keyAssets).Items() {
		if asset := section.GetExact(node.Get(keyID).Text()); asset != nil && c.needed[asset] == nil {
			c.needed[asset] = asset.Clone(nil)
			c.needed[asset].Walk(c.carry)
		}
	}
}

func (c *carrier) movePath(path *jsonedit.Node) {
	path.Replace(jsonedit.String(relativePath(c.folder, c.diskPath(path.Text()))))
}
