package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/nav"
)

// NavMesh is the walkable ground in a box about its object, with floors above floors. It bakes by itself when first needed,
// from the solid colliders that have no Rigidbody, CharacterController, NavAgent or NavObstacle on them or above them.
type NavMesh struct {
	proxy
	held nav.Mesh
}

func init() { registerBuiltin((*NavMesh).heldValue) }

func (m *NavMesh) heldValue() *nav.Mesh { return &m.held }

// NewNavMesh returns a navigation mesh. It panics if the settings are out of range.
func NewNavMesh(settings NavSettings) *NavMesh {
	m := &NavMesh{}
	change(m, "NewNavMesh", func(row *nav.Mesh) { row.Settings = settings })
	return m
}

// NewNavMeshFrom returns a navigation mesh of ground that an artist has made, in its object's own space.
// Agents walk right up to the source's edges. It panics if the settings are out of range, or have a Size.
func NewNavMeshFrom(source *asset.Mesh, settings NavSettings) *NavMesh {
	m := &NavMesh{}
	if source == nil {
		m.refuse("NewNavMeshFrom", "the source is nil; check the error of what loaded it", source)
	}
	change(m, "NewNavMeshFrom", func(row *nav.Mesh) { *row = nav.Mesh{Settings: settings, Source: source} })
	return m
}

// GetNavMesh returns the object's NavMesh, or nil.
func (o *GameObject) GetNavMesh() *NavMesh { return getBuiltin[*NavMesh](o, TypeNavMesh) }

// GetType returns TypeNavMesh.
func (*NavMesh) GetType() ComponentType { return TypeNavMesh }

// GetSettings returns the settings, with their defaults filled in.
func (m *NavMesh) GetSettings() NavSettings { return read(m, "NavMesh.GetSettings").WithDefaults() }

// SetSettings changes the settings. The mesh bakes again when next needed.
func (m *NavMesh) SetSettings(settings NavSettings) {
	change(m, "NavMesh.SetSettings", func(row *nav.Mesh) { row.Settings = settings })
}

// GetSource returns the artist's mesh that it was made from, or nil.
func (m *NavMesh) GetSource() *asset.Mesh { return read(m, "NavMesh.GetSource").Source }

// surfaceOf is no method, so that a game does not compile the navigator's generic types.
func surfaceOf(m *NavMesh, call string) nav.Surface {
	navigator, e := navigatorOf(m.owner(call))
	return navigator.Surface(e)
}

// Bake bakes the mesh now. Call it after the scenery has changed. Obstacles, areas and links do not need it.
func (m *NavMesh) Bake() { surfaceOf(m, "NavMesh.Bake").Bake() }

// GetError says why the mesh has no walkable ground, and is nil if it has any.
func (m *NavMesh) GetError() error { return surfaceOf(m, "NavMesh.GetError").Err() }

// IsWalkable reports whether there is walkable ground under or over a point, within half the AgentHeight.
func (m *NavMesh) IsWalkable(point mgl32.Vec3) bool {
	return surfaceOf(m, "NavMesh.IsWalkable").IsWalkable(point)
}

// GetNearestPoint returns the nearest walkable point on a point's own floor, and false if there is none.
func (m *NavMesh) GetNearestPoint(point mgl32.Vec3) (mgl32.Vec3, bool) {
	return surfaceOf(m, "NavMesh.GetNearestPoint").NearestPoint(point)
}

// FindPath returns the corners of a path, both ends included. It ends at the reachable point that is nearest to to.
// It is nil if nothing is walkable.
func (m *NavMesh) FindPath(from, to mgl32.Vec3) []mgl32.Vec3 {
	return surfaceOf(m, "NavMesh.FindPath").FindPath(from, to)
}

// Raycast goes straight along the ground. It returns where it stopped, and whether it was blocked:
// by an edge of the mesh, or by ending on another floor than that of to.
func (m *NavMesh) Raycast(from, to mgl32.Vec3) (end mgl32.Vec3, blocked bool) {
	return surfaceOf(m, "NavMesh.Raycast").Raycast(from, to)
}

// GetRandomPoint returns a point that can be reached from another, and false if nothing is walkable. It draws on the scene's Random.
func (m *NavMesh) GetRandomPoint(from mgl32.Vec3) (mgl32.Vec3, bool) {
	const call = "NavMesh.GetRandomPoint"
	return surfaceOf(m, call).RandomPoint(from, m.owner(call).scene.Random().Float32)
}

// GetSpawnPoint returns an open place to begin in a level that marks none, and false if nothing is walkable.
// It is on the lowest stretch of connected ground that has at least half the area of the largest, which leaves out roofs and pits.
func (m *NavMesh) GetSpawnPoint() (mgl32.Vec3, bool) {
	return surfaceOf(m, "NavMesh.GetSpawnPoint").SpawnPoint()
}

var navColors = [...]mgl32.Vec3{
	nav.DebugWall:   {0.1, 0.9, 1},
	nav.DebugPortal: {0.1, 0.35, 0.8},
	nav.DebugArea:   {1, 0.6, 0.1},
	nav.DebugLink:   {1, 0.3, 1},
}

// Draw draws the polygons and the links as debug lines, for this frame. Call it in LateUpdate.
func (m *NavMesh) Draw() {
	lift := mgl32.Vec3{0, 0.05, 0} // This keeps the lines from sinking into the floor.
	debug := m.owner("NavMesh.Draw").scene.Debug()
	surfaceOf(m, "NavMesh.Draw").DebugLines(func(from, to mgl32.Vec3, kind nav.DebugKind) {
		debug.Line(from.Add(lift), to.Add(lift), render.Pen{Color: navColors[kind]})
	})
}
