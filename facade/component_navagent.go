package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/nav"
)

// NavAgent walks its object over the scene's NavMesh or NavGrid, around obstacles and other agents. The object's position is at its feet.
type NavAgent struct {
	proxy
	held nav.Agent
}

func init() { registerBuiltin((*NavAgent).heldValue) }

func (a *NavAgent) heldValue() *nav.Agent { return &a.held }

// NewNavAgent returns an agent with a speed of 3.5, a radius of 0.4 and a turn speed of 12, which stops right at its destination.
func NewNavAgent() *NavAgent {
	a := &NavAgent{}
	a.held = nav.NewAgent()
	return a
}

// GetNavAgent returns the object's NavAgent, or nil.
func (o *GameObject) GetNavAgent() *NavAgent { return getBuiltin[*NavAgent](o, TypeNavAgent) }

// GetType returns TypeNavAgent.
func (*NavAgent) GetType() ComponentType { return TypeNavAgent }

// SetDestination sends the agent to the reachable point that is nearest to a point. To chase, call it in every frame.
func (a *NavAgent) SetDestination(point mgl32.Vec3) {
	a.mustBeFinite("NavAgent.SetDestination", point)
	write(a, "NavAgent.SetDestination").SetDestination(point)
}

// GetDestination returns the reachable point that it is going to or has arrived at. With none it returns where it is.
func (a *NavAgent) GetDestination() mgl32.Vec3 {
	navigator, e := navigatorOf(a.owner("NavAgent.GetDestination"))
	return navigator.Destination(e)
}

// Stop ends its walk where it is.
func (a *NavAgent) Stop() { write(a, "NavAgent.Stop").Stop() }

// IsMoving reports whether it has somewhere to go and has not arrived.
func (a *NavAgent) IsMoving() bool { return read(a, "NavAgent.IsMoving").Moving() }

// IsOnLink reports whether it is crossing a NavLink. It finishes that before it obeys SetDestination or Stop.
func (a *NavAgent) IsOnLink() bool { return read(a, "NavAgent.IsOnLink").OnLink() }

// GetVelocity returns how it moved in the last frame in which time ran, pushes included, in metres a second.
func (a *NavAgent) GetVelocity() mgl32.Vec3 { return read(a, "NavAgent.GetVelocity").Velocity() }

// Warp stops it, and puts it on the walkable point that is nearest to a point.
func (a *NavAgent) Warp(point mgl32.Vec3) {
	a.mustBeFinite("NavAgent.Warp", point)
	navigator, e := navigatorOf(a.owner("NavAgent.Warp"))
	navigator.Warp(e, point)
}

func (a *NavAgent) mustBeFinite(call string, point mgl32.Vec3) {
	if !spatial.FiniteVector(point) {
		a.refuse(call, "the point is NaN or infinite; look for a division by zero, or Normalize of a zero vector", point)
	}
}

// GetSpeed returns its pace, in metres a second.
func (a *NavAgent) GetSpeed() float32 { return read(a, "NavAgent.GetSpeed").Speed }

// SetSpeed sets its pace, in metres a second.
func (a *NavAgent) SetSpeed(speed float32) {
	change(a, "NavAgent.SetSpeed", func(row *nav.Agent) { row.Speed = speed })
}

// GetRadius returns the room that it takes among other agents.
func (a *NavAgent) GetRadius() float32 { return read(a, "NavAgent.GetRadius").Radius }

// SetRadius sets the room that it takes among other agents. The AgentRadius of its grid or mesh keeps it from walls.
// Of several meshes, it walks on the one with the least AgentRadius that is no less than this.
func (a *NavAgent) SetRadius(radius float32) {
	change(a, "NavAgent.SetRadius", func(row *nav.Agent) { row.Radius = radius })
}

// GetStoppingDistance returns how far short of its destination it stops.
func (a *NavAgent) GetStoppingDistance() float32 {
	return read(a, "NavAgent.GetStoppingDistance").StoppingDistance
}

// SetStoppingDistance sets how far short of its destination it stops.
func (a *NavAgent) SetStoppingDistance(distance float32) {
	change(a, "NavAgent.SetStoppingDistance", func(row *nav.Agent) { row.StoppingDistance = distance })
}

// GetTurnSpeed returns how fast it turns to look along its way, in radians a second.
func (a *NavAgent) GetTurnSpeed() float32 { return read(a, "NavAgent.GetTurnSpeed").TurnSpeed }

// SetTurnSpeed sets how fast it turns to look along its way, in radians a second. At 0 it leaves the rotation alone.
func (a *NavAgent) SetTurnSpeed(speed float32) {
	change(a, "NavAgent.SetTurnSpeed", func(row *nav.Agent) { row.TurnSpeed = speed })
}
