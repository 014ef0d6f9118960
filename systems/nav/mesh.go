package nav

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
)

const (
	// maxMeshCells is the most cells that a mesh's box can have, seen from above.
	maxMeshCells = 1 << 24
	// maxRadiusInCells bounds the border that each tile is baked with.
	maxRadiusInCells = 32
)

// Mesh makes the ground about its entity walkable, with floors above floors. It is baked when first needed,
// and again once its fields have changed. While one is active, agents walk on meshes and on no Grid.
type Mesh struct {
	Settings
	// Source, if set, is walkable ground that an artist has made, in the entity's own space. It takes the place of the colliders
	// and of the Size. Agents walk right up to its edges.
	Source *asset.Mesh

	// polygons never changes, so snapshots share it. The checksum stands for it in hashes.
	polygons   *polyMesh
	checksum   uint64
	planCursor int
}

// NewMesh returns a mesh that is yet to be baked.
func NewMesh(settings Settings) Mesh { return Mesh{Settings: settings} }

// WithDefaults returns the settings with each zero filled in. A mesh's CellSize is half its AgentRadius, from 0.05 to 0.2.
// With a Source, the Size stays as it is.
func (m *Mesh) WithDefaults() Settings {
	s := m.Settings.WithDefaults()
	s.CellSize = cmp.Or(m.CellSize, mgl32.Clamp(s.AgentRadius/2, 0.05, 0.2))
	if m.Source != nil {
		s.Size = m.Size
	}
	return s
}

// Check returns an error that names the first field that is out of range.
func (m *Mesh) Check() error {
	s := m.WithDefaults()
	if m.Source == nil {
		return checkForMesh(s)
	}
	switch {
	case m.Size != mgl32.Vec3{}:
		return fmt.Errorf("the Size is %v, but a Source has its own; leave the Size zero", m.Size)
	case m.Source.Data().Topology != asset.Triangles:
		return errors.New("the Source has lines or points; give a mesh of triangles")
	}
	s.Size = mgl32.Vec3{s.CellSize, 1, s.CellSize} // The real size depends on the entity's scale, and is checked by the bake.
	return checkForMesh(s)
}

func checkForMesh(s Settings) error {
	if err := s.check(maxMeshCells); err != nil {
		return err
	}
	if s.AgentRadius > maxRadiusInCells*s.CellSize {
		return fmt.Errorf("AgentRadius is %v, and the most is %d cells; give a larger CellSize", s.AgentRadius, maxRadiusInCells)
	}
	return nil
}

// Describe implements component.Described.
func (Mesh) Describe() component.Description {
	return component.Description{
		Name:    "NavMesh",
		Plugin:  "nav",
		Default: Mesh{},
		Stored:  component.StoredAs(storeMesh, restoreMesh),
		Hints:   settingsHints,
	}
}

// storedMesh leaves out what has been baked.
type storedMesh struct {
	Settings
	Source *asset.Mesh
	// PlanCursor is the agent whose turn for a path comes first.
	PlanCursor int32
}

func storeMesh(_ component.Context, m *Mesh) storedMesh {
	return storedMesh{Settings: m.Settings, Source: m.Source, PlanCursor: int32(m.planCursor)}
}

func restoreMesh(_ component.Context, stored *storedMesh) (Mesh, error) {
	return Mesh{Settings: stored.Settings, Source: stored.Source, planCursor: int(stored.PlanCursor)}, checkCursor(int(stored.PlanCursor))
}
