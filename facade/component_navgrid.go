package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/nav"
)

// NavSettings say what a NavGrid or a NavMesh bakes. A field that is zero takes its default.
type NavSettings = nav.Settings

// NavGrid is the walkable ground in a box about its object. It bakes by itself when first needed, from the solid colliders
// that have no Rigidbody, CharacterController or NavAgent on them or above them.
type NavGrid struct {
	proxy
	held nav.Grid
}

func init() { registerBuiltin((*NavGrid).heldValue) }

func (g *NavGrid) heldValue() *nav.Grid { return &g.held }

// NewNavGrid returns a grid. It panics if the settings are out of range.
func NewNavGrid(settings NavSettings) *NavGrid {
	g := &NavGrid{}
	change(g, "NewNavGrid", func(row *nav.Grid) { row.Settings = settings })
	return g
}

// GetNavGrid returns the object's NavGrid, or nil.
func (o *GameObject) GetNavGrid() *NavGrid { return getBuiltin[*NavGrid](o, TypeNavGrid) }

// GetType returns TypeNavGrid.
func (*NavGrid) GetType() ComponentType { return TypeNavGrid }

// GetSettings returns the settings, with their defaults filled in.
func (g *NavGrid) GetSettings() NavSettings { return read(g, "NavGrid.GetSettings").WithDefaults() }

// SetSettings changes the settings. The grid bakes again when next needed.
func (g *NavGrid) SetSettings(settings NavSettings) {
	change(g, "NavGrid.SetSettings", func(row *nav.Grid) { row.Settings = settings })
}

// Bake bakes the grid now. Call it after the scenery has changed.
func (g *NavGrid) Bake() {
	navigator, e := navigatorOf(g.owner("NavGrid.Bake"))
	navigator.Bake(e)
}

// IsWalkable reports whether a point is over walkable ground. Its height plays no part.
func (g *NavGrid) IsWalkable(point mgl32.Vec3) bool {
	navigator, e := navigatorOf(g.owner("NavGrid.IsWalkable"))
	return navigator.IsWalkable(e, point)
}

// GetNearestPoint returns the walkable point that is nearest to a point, seen from above, and false if there is none.
func (g *NavGrid) GetNearestPoint(point mgl32.Vec3) (mgl32.Vec3, bool) {
	navigator, e := navigatorOf(g.owner("NavGrid.GetNearestPoint"))
	return navigator.NearestPoint(e, point)
}

// FindPath returns the corners of a smoothed path, both ends included. It ends at the reachable point that is nearest to to.
// It is nil if nothing is walkable.
func (g *NavGrid) FindPath(from, to mgl32.Vec3) []mgl32.Vec3 {
	navigator, e := navigatorOf(g.owner("NavGrid.FindPath"))
	return navigator.FindPath(e, from, to)
}

func navigatorOf(o *GameObject) (*nav.Navigator, ecs.Entity) { return nav.Of(o.scene.world), o.entity }
