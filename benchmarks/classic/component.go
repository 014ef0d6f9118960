package classic

// ComponentType is a slot of an object's array, or TypeScript.
type ComponentType int

// The array has 13 slots, about half as many as the C++ engine's. The benchmarks fill only the first few.
const (
	TypeTransform       ComponentType = 0
	FixedComponentCount               = 13
	TypeScript          ComponentType = FixedComponentCount
)

// Component is a part of a GameObject. Embed MonoBehaviour to write one.
type Component interface {
	GetType() ComponentType
	Init()
	Start()
	FixedUpdate()
	Update()
	LateUpdate()
	OnDestroy()
	// Phases says which update hooks do anything. Only a tuned scene asks.
	Phases() Phases

	base() *component
}

// Phases is a set of update hooks.
type Phases uint8

// The update hooks.
const (
	PhaseFixedUpdate Phases = 1 << iota
	PhaseUpdate
	PhaseLateUpdate
)

type component struct {
	owner   *GameObject
	started bool
	removed bool
}

func (c *component) base() *component { return c }

// GetGameObject returns the owner.
func (c *component) GetGameObject() *GameObject { return c.owner }

// GetTransform returns the owner's Transform.
func (c *component) GetTransform() *Transform { return c.owner.GetTransform() }

// DeltaTime returns the seconds that the running phase stands for.
func (c *component) DeltaTime() float32 { return c.owner.scene.delta }

func (*component) Init()        {}
func (*component) Start()       {}
func (*component) FixedUpdate() {}
func (*component) Update()      {}
func (*component) LateUpdate()  {}
func (*component) OnDestroy()   {}

// MonoBehaviour is the base of a script.
type MonoBehaviour struct{ component }

// GetType returns TypeScript.
func (*MonoBehaviour) GetType() ComponentType { return TypeScript }

// Phases returns all three.
func (*MonoBehaviour) Phases() Phases { return PhaseFixedUpdate | PhaseUpdate | PhaseLateUpdate }
