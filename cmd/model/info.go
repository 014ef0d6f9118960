package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/sys/cli"
	"github.com/facet/facet/systems/animation"
)

type info struct {
	Triangles int         `json:"triangles"`
	Joints    int         `json:"joints"`
	Clips     []clipInfo  `json:"clips"`
	Nodes     []nodeInfo  `json:"nodes"`
	Lights    []lightInfo `json:"lights"`
	extent
}

type nodeInfo struct {
	Name string `json:"name"`
	// Parent is an index into the nodes, or -1.
	Parent int `json:"parent"`
}

type lightInfo struct {
	// Node is an index into the nodes.
	Node      int        `json:"node"`
	Type      string     `json:"type"`
	Color     mgl32.Vec3 `json:"color"`
	Intensity float32    `json:"intensity"`
	Unit      string     `json:"unit"`
	Range     float32    `json:"range,omitzero"`
	Angle     float32    `json:"angle,omitzero"`
}

var lightKinds = map[asset.LightType]struct{ name, unit string }{
	asset.DirectionalLight: {"directional", "lx"},
	asset.PointLight:       {"point", "cd"},
	asset.SpotLight:        {"spot", "cd"},
}

type clipInfo struct {
	Name     string  `json:"name"`
	Duration float32 `json:"duration"`
}

// extent is where a pose has the vertices.
type extent struct {
	Min      mgl32.Vec3 `json:"min"`
	Max      mgl32.Vec3 `json:"max"`
	Centroid mgl32.Vec3 `json:"centroid"`
}

func infoCommand(stdout io.Writer) cli.Command {
	var r request
	c := r.command("info", "Prints a model's triangles, joints, clips, nodes and lights, and the box and the mean of its vertices in a pose.")
	asJSON := c.Flags.Bool("json", false, "print JSON")
	c.Run = func() error {
		a, err := r.animator()
		if err != nil {
			return err
		}
		about := describe(a.Model())
		about.extent, err = measure(&a)
		if err != nil {
			return err
		}
		if *asJSON {
			return json.NewEncoder(stdout).Encode(about)
		}
		text := bufio.NewWriter(stdout)
		about.print(text, a.Model())
		return text.Flush()
	}
	return c
}

func describe(model *asset.Model) info {
	about := info{Clips: []clipInfo{}, Nodes: []nodeInfo{}, Lights: []lightInfo{}}
	joints := map[int]bool{}
	for _, part := range model.Parts {
		if part.Mesh.Data().Topology == asset.Triangles {
			about.Triangles += part.Mesh.Count()
		}
	}
	for _, skin := range model.Skins {
		for _, node := range skin.Joints {
			joints[node] = true
		}
	}
	for _, clip := range model.Clips {
		about.Clips = append(about.Clips, clipInfo{clip.Name, clip.Duration})
	}
	for _, node := range model.Nodes {
		about.Nodes = append(about.Nodes, nodeInfo{node.Name, node.Parent})
	}
	for _, light := range model.Lights {
		kind := lightKinds[light.Type]
		about.Lights = append(about.Lights, lightInfo{light.Node, kind.name, light.Color, light.Intensity, kind.unit, light.Range, light.Angle})
	}
	about.Joints = len(joints)
	return about
}

func measure(a *animation.Animator) (e extent, err error) {
	var poser animation.Poser
	var vertices []mgl32.Vec3
	var sum [3]float64
	count := 0
	poser.Pose(a)
	for _, part := range a.Model().Parts {
		vertices = poser.AppendVertices(vertices[:0], part)
		for _, v := range vertices {
			if !spatial.FiniteVector(v) {
				return e, fmt.Errorf("%s: the pose takes a vertex further out than a number can hold; look at the scales of its nodes",
					a.Model().Path)
			}
			count++
			if count == 1 {
				e.Min = v
				e.Max = v
			}
			for axis, value := range v {
				e.Min[axis] = min(e.Min[axis], value)
				e.Max[axis] = max(e.Max[axis], value)
				sum[axis] += float64(value)
			}
		}
	}
	for axis := range sum {
		e.Centroid[axis] = float32(sum[axis] / float64(max(count, 1)))
	}
	return e, nil
}

func (about *info) print(w io.Writer, model *asset.Model) {
	fmt.Fprintf(w, "triangles  %d\njoints     %d\nmin        %.6g\nmax        %.6g\ncentroid   %.6g\nclips      %d\n",
		about.Triangles, about.Joints, about.Min, about.Max, about.Centroid, len(about.Clips))
	for i, clip := range about.Clips {
		fmt.Fprintf(w, "  %3d  %7.3f s  %q\n", i, clip.Duration, clip.Name)
	}
	if len(model.Clips) > 0 {
		fmt.Fprintln(w, "states, as guessed from the clips' names")
		for _, state := range animation.GuessStates(model) {
			fmt.Fprintf(w, "  %-7v %q\n", state.Type, state.Clip)
		}
	}
	fmt.Fprintf(w, "nodes      %d\n", len(about.Nodes))
	for i, node := range about.Nodes {
		fmt.Fprintf(w, "  %3d  %q", i, node.Name)
		if node.Parent >= 0 {
			fmt.Fprintf(w, " under %d", node.Parent)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "lights     %d\n", len(about.Lights))
	for _, light := range about.Lights {
		fmt.Fprintf(w, "  %-11s at node %d: %.6g %s, colour %.3g", light.Type, light.Node, light.Intensity, light.Unit, light.Color)
		if light.Range > 0 {
			fmt.Fprintf(w, ", range %.6g m", light.Range)
		}
		if light.Angle > 0 {
			fmt.Fprintf(w, ", cone %.3g rad", light.Angle)
		}
		fmt.Fprintln(w)
	}
}
