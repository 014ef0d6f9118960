package scaling_test

import (
	"io"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// operation is what each actor does.
type operation struct {
	name    string
	prepare func(*actor)
	do      func(*actor)
	// wholeScene is for one that is about all objects, and so is done by only one of them.
	wholeScene bool
	// explanation says why it may grow faster than the scene.
	explanation string
}

func allOperations() []operation {
	return slices.Concat(structureOperations, scriptOperations, sceneOperations, worldOperations, animatorOperations, methodOperations())
}

var structureOperations = []operation{
	{name: "Nothing", do: func(*actor) {}},
	{name: "Scene.NewGameObject", do: func(a *actor) { spawnCrate(a) }},
	{name: "Scene.NewModelObject", do: func(a *actor) { a.stage.NewModelObject("Arm", arm()) }},
	{name: "Scene.NewLevelObject", do: func(a *actor) { a.stage.NewLevelObject("Arm", arm(), facade.LevelOptions{}) }},
	{name: "Scene.Instantiate", do: func(a *actor) { a.stage.Instantiate(a.stage.prefab, facade.Placement{Position: a.beside()}) }},
	{name: "Scene.InstantiateMany", do: func(a *actor) {
		a.stage.InstantiateMany(a.stage.prefab, []facade.Placement{{Position: a.beside(), Parent: a.stage.group.GetTransform()}})
	}},
	{name: "PrefabOf", do: func(a *actor) { facade.PrefabOf(a.pooled) }, prepare: func(a *actor) { a.pooled = spawnCrate(a) }},
	{name: "GameObject.Destroy", do: func(a *actor) { a.object.Destroy() }},
	{name: "GameObject.AddComponent", do: func(a *actor) {
		a.object.AddComponent(facade.NewLight())
		a.object.AddComponent(&visitor{})
	}},
	{name: "GameObject.RemoveComponent", do: func(a *actor) {
		a.object.RemoveComponent(a.object.GetRigidbody())
		a.object.RemoveComponent(a.object.GetCollider())
		a.object.RemoveComponent(a)
	}},
	{name: "Transform.SetParent", do: joinGroup},
	{name: "LeaveParent", prepare: joinGroup, do: func(a *actor) { must(a.GetTransform().SetParent(nil)) }},
	{name: "DestroyChild", prepare: joinGroup, do: func(a *actor) { a.object.Destroy() }},
	{name: "DestroyPartOfCompound", prepare: addPartOfCompound, do: func(a *actor) { a.pooled.Destroy() }},
	{name: "SpawnThenRaycast", do: func(a *actor) {
		spawnCrate(a)
		raycast(a)
	}},
	{name: "MoveThenRaycast", do: func(a *actor) {
		a.GetTransform().SetPosition(a.beside())
		raycast(a)
	}},
	{name: "TakeFromPool", prepare: addToPool, do: takeFromPool},
	{name: "SwapWithPool", prepare: addToPool, do: func(a *actor) {
		a.object.SetActive(false)
		takeFromPool(a)
		raycast(a)
	}},
	{name: "ReuseAtOnce", do: func(a *actor) {
		a.object.SetActive(false)
		a.GetTransform().SetPosition(a.beside())
		a.object.SetActive(true)
	}},
	{name: "Collider.SetHeight", prepare: addCapsule, do: func(a *actor) { a.pooled.GetCollider().SetHeight(1.2) }},
	{name: "Collider.SetRadius", prepare: addCapsule, do: func(a *actor) { a.pooled.GetCollider().SetRadius(0.3) }},
	{name: "CharacterController.Move", prepare: addCharacter, do: func(a *actor) { a.pooled.GetCharacterController().Move(vec{0, -0.1, 1}) }},
	{name: "AddJoint", do: addHinge},
	{name: "RemoveJoint", prepare: addHinge, do: func(a *actor) { a.pooled.RemoveComponent(facade.GetComponent[*facade.Joint](a.pooled)) }},
	{name: "GetContactFromFloor", do: func(a *actor) { a.stage.floor.GetContact(a.object) }},
}

func spawnCrate(a *actor) *facade.GameObject {
	return a.stage.NewGameObject("Spawned", crate(a.beside(), &actor{})...)
}

func joinGroup(a *actor) { must(a.GetTransform().SetParent(a.stage.group.GetTransform())) }

func raycast(a *actor) { a.stage.Raycast(a.home.Add(vec{0, 3, 0}), down, 5) }

// addHinge joins a new crate to the floor, which all actors share.
func addHinge(a *actor) {
	a.pooled = spawnCrate(a)
	a.pooled.AddComponent(facade.NewHingeJoint(a.stage.floor, vec{}, down))
}

func addCapsule(a *actor) {
	a.pooled = a.stage.NewGameObject("Capsule", facade.NewTransform(a.beside()), facade.NewCapsuleCollider(0.2, 1))
}

func addCharacter(a *actor) {
	addCapsule(a)
	a.pooled.AddComponent(facade.NewCharacterController())
}

func addToPool(a *actor) {
	a.pooled = spawnCrate(a)
	a.pooled.SetActive(false)
}

func takeFromPool(a *actor) {
	a.pooled.GetTransform().SetPosition(a.beside())
	a.pooled.SetActive(true)
}

func addPartOfCompound(a *actor) {
	if a.index == 0 {
		a.stage.group.AddComponent(facade.NewRigidbody())
		a.stage.group.GetRigidbody().SetKinematic(true)
	}
	a.pooled = a.stage.NewGameObject("Part", facade.NewTransform(a.beside()), facade.NewBoxCollider(unit))
	must(a.pooled.GetTransform().SetParent(a.stage.group.GetTransform()))
}

type (
	health   struct{ Points int }
	greeting struct{}
)

type orderedScript struct {
	facade.MonoBehaviour
	order int
}

func (s *orderedScript) ExecutionOrder() int { return s.order }
func (s *orderedScript) Update()             {}

var scriptOperations = []operation{
	{name: "SetEnabled", do: func(a *actor) {
		a.SetEnabled(false)
		a.SetEnabled(true)
	}},
	{name: "ExecutionOrder", do: func(a *actor) { a.object.AddComponent(&orderedScript{order: -a.index}) }},
	{name: "GetComponent", prepare: joinGroup, do: func(a *actor) {
		facade.GetComponent[*actor](a.object)
		facade.GetComponents[*actor](a.object)
		facade.GetComponentInChildren[*visitor](a.object)
		facade.GetComponentsInChildren[*actor](a.object)
		facade.GetComponentInParent[*visitor](a.object)
		facade.GetComponentsInParent[*actor](a.object)
	}},
	{name: "Data", do: func(a *actor) {
		data := facade.Data[health](a.object)
		data.Set(health{Points: 2})
		data.Edit().Points--
		data.Remove()
	}},
	{name: "Invoke", do: func(a *actor) {
		a.Invoke(frame, func() {})
		a.InvokeRepeating(0, frame, func() {})
		a.Invoke(time.Hour, func() {}).Stop()
	}},
	{name: "StartCoroutine", do: startLongWait},
	{name: "StopCoroutinesAndTimers", prepare: startLongWait, do: func(a *actor) { a.StopCoroutinesAndTimers() }},
	{name: "WaitForChain", prepare: waitForPrevious, do: func(a *actor) { a.task.Stop() }},
	{name: "Subscribe", do: listenForGreeting},
	{name: "Unsubscribe", prepare: listenForGreeting, do: func(a *actor) { a.cancel() }},
	{name: "Send", do: func(a *actor) { facade.Send(a.stage.Scene, greeting{}) }},
	{name: "SendToAll", wholeScene: true, prepare: listenForGreeting, do: func(a *actor) { facade.Send(a.stage.Scene, greeting{}) }},
}

func startLongWait(a *actor) {
	a.task = a.StartCoroutine(func(co *facade.Coroutine) { co.WaitForTime(time.Hour) })
}

func waitForPrevious(a *actor) {
	if a.index == 0 {
		startLongWait(a)
		return
	}
	a.task = a.StartCoroutine(func(co *facade.Coroutine) { co.WaitFor(a.stage.actors[a.index-1].task) })
}

func listenForGreeting(a *actor) { a.cancel = facade.Subscribe(a, func(greeting) {}) }

const oneObjectFile = `{"format": "facet-scene", "version": 1, "objects": [{"name": "Loaded"}]}`

var sceneOperations = []operation{
	{name: "Scene.Find", do: func(a *actor) { a.stage.Find(a.object.GetName()) }, explanation: "it looks at each object in turn"},
	{name: "Scene.FindAll", wholeScene: true, do: func(a *actor) { a.stage.FindAll("Floor") }},
	{name: "Scene.FindByLayer", wholeScene: true, do: func(a *actor) { a.stage.FindByLayer(0) }},
	{name: "Scene.FindByType", wholeScene: true, do: func(a *actor) { a.stage.FindByType(0) }},
	{name: "Scene.Save", wholeScene: true, do: func(a *actor) { must(a.stage.Save(io.Discard)) }},
	{name: "Scene.Load", do: func(a *actor) { must(a.stage.Load(strings.NewReader(oneObjectFile))) }},
	{name: "Scene.OpenText", do: func(a *actor) { value(a.stage.OpenText("one.json", []byte(oneObjectFile))) }},
	{name: "Scene.Reload", wholeScene: true, do: func(a *actor) { must(a.stage.Reload("unused.png")) }},
	{name: "Scene.SetEditing", wholeScene: true, do: func(a *actor) {
		a.stage.SetEditing(true)
		a.stage.SetEditing(false)
	}},
	{name: "Scene.ChangeScene", wholeScene: true, do: func(a *actor) { a.stage.ChangeScene(func(*facade.Scene) {}) }},
	{name: "Scene.Raycast", do: raycast},
	{name: "Scene.RaycastAll", do: func(a *actor) { a.stage.RaycastAll(a.home.Add(vec{0, 3, 0}), down, 5) }},
	{name: "Scene.SphereCast", do: func(a *actor) { a.stage.SphereCast(a.home.Add(vec{0, 3, 0}), 0.5, down, 5) }},
	{name: "Scene.OverlapSphere", do: func(a *actor) { a.stage.OverlapSphere(a.home, 1) }},
	{name: "Scene.OverlapBox", do: func(a *actor) { a.stage.OverlapBox(a.home, unit, mgl32.QuatIdent()) }},
	{name: "Scene.CapsuleCast", do: func(a *actor) { a.stage.CapsuleCast(a.home.Add(vec{0, 3, 0}), a.home.Add(vec{0, 4, 0}), 0.5, down, 5) }},
	{name: "Scene.BoxCast", do: func(a *actor) { a.stage.BoxCast(a.home.Add(vec{0, 3, 0}), unit, mgl32.QuatIdent(), down, 5) }},
	{name: "Scene.AppendRaycastAll", do: func(a *actor) { a.stage.AppendRaycastAll(nil, a.home.Add(vec{0, 3, 0}), down, 5) }},
	{name: "Scene.AppendOverlapSphere", do: func(a *actor) { a.stage.AppendOverlapSphere(nil, a.home, 1) }},
	{name: "Scene.AppendOverlapBox", do: func(a *actor) { a.stage.AppendOverlapBox(nil, a.home, unit, mgl32.QuatIdent()) }},
	{name: "Scene.DrawPhysics", wholeScene: true, do: func(a *actor) { a.stage.DrawPhysics(a.home) }},
	{name: "Space.SetGravity", wholeScene: true, do: func(a *actor) { a.stage.Physics().SetGravity(down) }},
	{name: "Space.SetSleeping", wholeScene: true, do: func(a *actor) { a.stage.Physics().SetSleeping(false) }},
	{name: "Space.SetLayersInteract", wholeScene: true, do: func(a *actor) { a.stage.Physics().SetLayersInteract(0, 1, false) }},
}

var worldOperations = []operation{
	{name: "World.Spawn", do: func(a *actor) {
		a.stage.World().Spawn(transform.Position(a.beside()), physics.Box(unit), physics.NewBody())
	}},
	{name: "World.Despawn", do: func(a *actor) { a.stage.World().Despawn(a.object.Entity()) }},
	{name: "ecs.Set", do: func(a *actor) { ecs.Set(a.stage.World(), a.object.Entity(), health{}) }},
	{name: "ecs.Remove", do: func(a *actor) { ecs.Remove[physics.Body](a.stage.World(), a.object.Entity()) }},
	{name: "World.Query", do: func(a *actor) {
		w := a.stage.World()
		w.Query(ecs.With[physics.Body](w)).Count()
	}},
}
