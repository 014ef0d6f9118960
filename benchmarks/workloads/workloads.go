package workloads

import (
	"slices"
	"time"

	"github.com/facet/facet/benchmarks"
)

// frameTime is one fixed step, so each frame runs all three update phases once.
const (
	frameTime    = 20 * time.Millisecond
	frameSeconds = float32(0.02)
)

type (
	body       = benchmarks.Body
	population = benchmarks.Population
	checksum   = benchmarks.Checksum
)

// builders has a workload's layouts by name.
type builders map[string]func(n, threads int) population

// layouts is the order in which they are shown.
var layouts = []benchmarks.Layout{
	{Name: "classic", Summary: "array-and-vector objects, each walked in all three phases"},
	{Name: "classic-tuned", Summary: "the same heap objects, with hooks called from dense lists"},
	{Name: "classic-matched", Summary: "the same heap objects, called exactly as the facade calls its scripts"},
	{Name: "facade", Summary: "GameObjects with the same scripts, over Facet's tables"},
	{Name: "facade-prefab", Summary: "the same GameObjects, copied from a prefab"},
	{Name: "facade-parallel", Summary: "the same scripts as ParallelBehaviours, for -threads"},
	{Name: "systems", Summary: "plain Go over Facet's tables"},
	{Name: "builtin-scalar", Summary: "Facet's own velocity system, vector kernels off"},
	{Name: "builtin", Summary: "Facet's own velocity system, vector kernels on"},
	{Name: "loop-heap", Summary: "one loop with no calls, over scattered heap objects"},
	{Name: "loop-structs", Summary: "the same loop over an array of structs"},
	{Name: "loop-columns", Summary: "the same loop over columns"},
	{Name: "slices", Summary: "the two passes of systems over bare slices, with no engine"},
	{Name: "arche", Summary: "arche 0.15.3 alone, by its generic API with registered filters"},
	{Name: "ark", Summary: "Ark 0.8.1, by its table API with registered filters"},
	{Name: "donburi", Summary: "Donburi 1.15.7, with kept queries and entries"},
	{Name: "cpp-classic", Summary: "array-and-vector objects in C++, with shared_ptr", OnRequest: true},
	{Name: "cpp-entt", Summary: "EnTT in C++, by an owning group; CPATH gives its headers", OnRequest: true},
}

// All returns every workload, move first.
func All() []benchmarks.Workload {
	return []benchmarks.Workload{
		move(), moveGetSet(), mixed(), idle(), fewMovers(), wide(), deep(), archetypes(),
		lookup(), spawn(), addRemove(), entityLoop(),
		batchSpawn(2), batchSpawn(10), batchDespawn(2), batchDespawn(10),
		cull(), wholeFrame(), fewInFrame(),
	}
}

// workload returns a workload with each layout that one of the builders has, in the usual order.
func workload(name, summary string, all ...builders) benchmarks.Workload {
	w := benchmarks.Workload{Name: name, Summary: summary}
	for _, layout := range layouts {
		if i := slices.IndexFunc(all, func(b builders) bool { return b[layout.Name] != nil }); i >= 0 {
			layout.Build = all[i][layout.Name]
			w.Layouts = append(w.Layouts, layout)
		}
	}
	return w
}
