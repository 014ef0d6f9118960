package soak

import "slices"

// operation is legal anywhere: between steps, and in any hook, coroutine, system or loop.
type operation struct {
	topic, name string
	weight      int
	do          func(*sandbox, *node)
}

// action is taken between steps, and most run frames.
type action struct {
	topic  string
	weight int
	do     func(*sandbox)
}

const (
	objects    = "object"
	joints     = "joint"
	meshes     = "mesh collider"
	navigation = "navigation"
	menus      = "widget"
	reloading  = "file"
)

var allOperations = []operation{
	{objects, "spawn", 14, (*sandbox).spawn},
	{objects, "instantiate", 3, (*sandbox).instantiate},
	{objects, "make a prefab", 1, (*sandbox).makePrefab},
	{objects, "destroy", 6, (*sandbox).destroy},
	{objects, "set active", 6, (*sandbox).setActive},
	{objects, "set kept", 1, (*sandbox).setKept},
	{objects, "reparent", 8, (*sandbox).reparent},
	{objects, "move", 10, (*sandbox).move},
	{objects, "replace a Transform", 1, (*sandbox).replaceTransform},
	{objects, "set or remove data", 10, (*sandbox).changeData},
	{objects, "add a built-in", 8, (*sandbox).addPart},
	{objects, "remove a built-in", 4, (*sandbox).removePart},
	{objects, "edit a built-in", 3, (*sandbox).editPart},
	{objects, "reuse a proxy", 3, (*sandbox).reusePart},
	{objects, "remove a proxy's row", 1, (*sandbox).removePartRow},
	{objects, "add a script", 5, (*sandbox).addScript},
	{objects, "change a script", 14, (*sandbox).changeScript},
	{objects, "loop over tables", 2, (*sandbox).loop},
	{objects, "use a dead object", 1, (*sandbox).useDeadObject},
	{objects, "find and cast", 1, (*sandbox).search},
	{objects, "copy the state too soon", 1, (*sandbox).copyStateTooSoon},

	{joints, "add a joint", 4, (*sandbox).addJoint},
	{joints, "change a joint", 4, (*sandbox).changeJoint},

	{meshes, "add a mesh collider", 2, (*sandbox).addMeshCollider},
	{meshes, "cast at a mesh collider", 2, (*sandbox).castAtMesh},

	{navigation, "lay ground", 1, (*sandbox).layGround},
	{navigation, "add to the navigation", 3, (*sandbox).addNavigationPart},
	{navigation, "steer an agent", 2, (*sandbox).steerAgent},
	{navigation, "ask the navigation mesh", 1, (*sandbox).askGround},

	{menus, "build a menu", 1, (*sandbox).buildMenu},
	{menus, "add or remove a control", 3, (*sandbox).changeControl},
	{menus, "set a widget", 3, (*sandbox).setWidget},
	{menus, "feed input", 6, (*sandbox).feedInput},

	{reloading, "reload a model", 1, (*sandbox).reloadModel},
	{reloading, "reload or copy a prefab file", 1, (*sandbox).usePrefabFile},
	{reloading, "open, edit or close a level", 2, (*sandbox).useLevel},
	{reloading, "reload a broken file", 1, (*sandbox).reloadBroken},
}

var allActions = []action{
	{objects, 90, (*sandbox).stepAnyTime},
	{objects, 8, (*sandbox).settle},
	{objects, 2, (*sandbox).saveAndCompare},
	{objects, 1, (*sandbox).load},
	{objects, 1, (*sandbox).changeScene},
	{objects, 1, (*sandbox).shrink},
	{joints, 2, (*sandbox).swingPendulum},
	{navigation, 2, (*sandbox).walkAgent},
	{menus, 6, (*sandbox).workControl},
	{menus, 2, (*sandbox).turnWheel},
}

// outcomes are what the operations must have brought about, since one that finds nothing to work on still counts as made.
var outcomes = []string{
	"Enter hooks", "inside a loop", "timers rung",

	"joints added", "joints removed", "joints edited", "joints given another side", "joints broken by a load", "joints that lost a side",
	"rods measured", "pendulums swung",

	"mesh colliders added", "rays that hit a mesh or a hull", "contacts with a mesh or a hull",

	"paths found", "paths with a corner", "carvings compared with a bake", "agents on the ground", "agents that walked",

	"menus built", "controls changed by input", "control hooks", "buttons clicked", "toggles flipped", "sliders dragged",
	"options chosen", "fields typed in", "views scrolled", "widgets compared between runs",

	"restores", "turns run again after a restore", "restores across a change of files", "snapshots refused for a coroutine",
	"states sent to a new scene", "states sent to a used scene", "turns run again after a transfer", "damaged states refused",
	"copies of the state refused in a hook",

	"models reloaded", "users of a reloaded model", "prefab files reloaded", "copies of a prefab file", "levels opened", "levels reloaded",
	"level objects added", "level objects moved", "level objects removed", "level objects changed by their prefab", "saves of an open level",
	"broken models refused", "broken prefabs refused", "broken levels refused",
}

// weighted lists each operation and action as often as its weight, times the stress on its topic.
func weighted(stress map[string]int) (operations []operation, actions []action) {
	for _, o := range allOperations {
		operations = append(operations, slices.Repeat([]operation{o}, o.weight*stress[o.topic])...)
	}
	for _, a := range allActions {
		actions = append(actions, slices.Repeat([]action{a}, a.weight*stress[a.topic])...)
	}
	return operations, actions
}

// everyKind lists the counts that no run may leave at 0.
func everyKind() []string {
	kinds := []string{"step", "command", "change scene", "shrink", "load", "save, load and save", "crowd: change"}
	for _, o := range allOperations {
		kinds = append(kinds, o.name, "("+o.topic+" operations, nested)")
	}
	for _, outcome := range outcomes {
		kinds = append(kinds, "("+outcome+")")
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}
