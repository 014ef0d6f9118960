package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// Create adds an object as the last child of a parent, which may be "", and selects it. A name that is taken gets a number.
// The pose is in the parent's space, and components is nil or the JSON of an entry's "components".
func (d *Document) Create(name, parentID string, pose transform.Pose, components json.RawMessage) (id string, err error) {
	if len(components) == 0 {
		return d.create(name, parentID, pose, func(*jsonedit.Node) {})
	}
	values, err := parseJSON(components)
	if err != nil {
		return "", err
	}
	return d.create(name, parentID, pose, func(entry *jsonedit.Node) {
		for _, value := range values.Items() {
			d.raiseVersionFor(Part{Name: value.Key()}, value)
		}
		put(entry, keyComponents, values)
		prune(entry, keyComponents)
	})
}

func (d *Document) create(name, parentID string, pose transform.Pose, fill func(entry *jsonedit.Node)) (id string, err error) {
	if err := checkPose(pose); err != nil {
		return "", err
	}
	ids, err := d.restructure(func(s *structure) error {
		if _, err := s.object(parentID); err != nil && parentID != "" {
			return err
		}
		entry := newEntry(s.uniqueName(name))
		s.writePose(func() *jsonedit.Node { return entry }, transform.IdentityPose(), pose, parentID)
		fill(entry)
		s.place([]*jsonedit.Node{entry}, []*jsonedit.Node{entry}, jsonedit.Tidy, parentID, "")
		s.selected = []handle{{entry: entry}}
		return nil
	})
	if err != nil {
		return "", err
	}
	return ids[0], nil
}

// newEntry always has a position, which an instance must not take from its prefab.
func newEntry(name string) *jsonedit.Node {
	entry := jsonedit.Parse(`{"position": [0, 0, 0]}`)
	putText(entry, keyName, name)
	return entry
}

// PlaceModel is Create for a model's file. Unless the model has a skin it is scenery, and gets a static collider of its triangles.
func (d *Document) PlaceModel(diskPath, parentID string, pose transform.Pose) (id string, err error) {
	model, err := d.loadModel(diskPath)
	if err != nil {
		return "", err
	}
	path, err := d.AssetPath(diskPath)
	if err != nil {
		return "", err
	}
	file := fmt.Sprintf(`{"file": %s}`, jsonedit.String(path).JSON())
	components := `"ModelRenderer": {"Model": ` + file + `}`
	isSkinned := slices.ContainsFunc(model.Parts, func(p asset.Part) bool { return p.Skin >= 0 })
	collider := physics.Collider{Shape: physics.ShapeMesh, Model: model}
	if !isSkinned && collider.Check() == nil {
		components += `, "Collider": {"Shape": "Mesh", "Model": ` + file + `, "Static": true}`
	}
	return d.Create(nameOfFile(diskPath), parentID, pose, json.RawMessage("{"+components+"}"))
}

func (d *Document) loadModel(diskPath string) (*asset.Model, error) {
	path, err := d.LoadPath(diskPath)
	if err != nil {
		return nil, err
	}
	if library := d.scene.Library(); library != nil {
		return library.Model(path)
	}
	return asset.LoadModel(path)
}

// PlacePrefab is Create for an instance of a prefab's file. If the pose has no rotation, or no scale, it has the prefab's.
func (d *Document) PlacePrefab(diskPath, parentID string, pose transform.Pose) (id string, err error) {
	path, err := d.AssetPath(diskPath)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(diskPath)
	if own, _ := os.Stat(d.paths.file); os.SameFile(info, own) || d.diskPath(path) == d.paths.file {
		return "", fmt.Errorf("%s is the file that is being edited, and a prefab cannot contain itself", path)
	}
	if err != nil {
		return "", err
	}
	err = d.withReadablePrefab(diskPath, func() (err error) {
		id, err = d.create(nameOfFile(diskPath), parentID, pose, func(entry *jsonedit.Node) {
			putText(entry, keyPrefab, path)
			d.raiseVersion()
		})
		return err
	})
	if err != nil {
		return "", fmt.Errorf("%s cannot be placed: %w", path, err)
	}
	return id, nil
}

// withReadablePrefab makes an edit that adds an instance. While editing the engine lets a bad prefab through as a problem, which undoes the edit.
func (d *Document) withReadablePrefab(diskPath string, edit func() error) error {
	path, err := d.LoadPath(diskPath)
	if err != nil {
		return err
	}
	return d.Group(func() error {
		known := len(d.file.Problems())
		if err := edit(); err != nil {
			return err
		}
		problems := d.file.Problems()
		for _, problem := range problems {
			if strings.Contains(problem.Error(), "the prefab "+path+":") {
				return problem
			}
		}
		if len(problems) > known {
			return errors.Join(problems...)
		}
		return nil
	})
}
