package scripts

// Hooks is a set of the hooks that a type has, which is quicker to ask than the type.
type Hooks uint16

// The hooks.
const (
	Init Hooks = 1 << iota
	OnEnable
	Start
	FixedUpdate
	Update
	LateUpdate
	OnDisable
	OnDestroy
	ExecutionOrder
	// AnyContact stands for all six hooks of collisions and triggers.
	AnyContact
	// ContactStay stands for OnCollision and OnTrigger.
	ContactStay
	// Parallel is no hook: it says that the update hooks may run on several workers.
	Parallel

	// AnyUpdate is the hooks that come with each frame.
	AnyUpdate = FixedUpdate | Update | LateUpdate
)

// Has reports whether the set has any of some hooks.
func (h Hooks) Has(hooks Hooks) bool { return h&hooks != 0 }

var hooksByName = map[string]Hooks{
	"Init":             Init,
	"OnEnable":         OnEnable,
	"Start":            Start,
	"FixedUpdate":      FixedUpdate,
	"Update":           Update,
	"LateUpdate":       LateUpdate,
	"OnDisable":        OnDisable,
	"OnDestroy":        OnDestroy,
	"ExecutionOrder":   ExecutionOrder,
	"OnCollisionEnter": AnyContact,
	"OnCollision":      AnyContact | ContactStay,
	"OnCollisionExit":  AnyContact,
	"OnTriggerEnter":   AnyContact,
	"OnTrigger":        AnyContact | ContactStay,
	"OnTriggerExit":    AnyContact,
}

// unityNames are Unity's names for hooks that have another name here.
var unityNames = map[string]string{"Awake": "Init", "OnCollisionStay": "OnCollision", "OnTriggerStay": "OnTrigger"}
