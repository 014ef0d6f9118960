package asset

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset/internal/document"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/internal/math/spatial"
)

const (
	// skewTolerance is how far, over its length, a matrix's column may be from the one that its decomposition gives.
	skewTolerance = 1e-5
	// affineTolerance is how far a matrix's last row may be from 0, 0, 0, 1.
	affineTolerance = 1e-3
)

// orderNodes lists the nodes depth first, so each root's tree is one run.
func (l *loader) orderNodes() error {
	parents, err := l.findParents()
	if err != nil {
		return err
	}
	l.places = slices.Repeat([]int{-1}, len(parents))
	l.model.Nodes = make([]Node, 0, len(parents))
	var waiting []Node
	for root, parent := range slices.Backward(parents) {
		if parent < 0 {
			waiting = append(waiting, Node{Index: root, Parent: -1})
		}
	}
	for len(waiting) > 0 {
		node := waiting[len(waiting)-1]
		place := len(l.model.Nodes)
		waiting = waiting[:len(waiting)-1]
		node.Name = l.file.Nodes[node.Index].Name
		l.model.Nodes = append(l.model.Nodes, node)
		l.places[node.Index] = place
		for _, child := range slices.Backward(l.file.Nodes[node.Index].Children) {
			waiting = append(waiting, Node{Index: child, Parent: place})
		}
	}
	if stray := slices.Index(l.places, -1); stray >= 0 {
		for range parents { // it may only hang from the cycle
			stray = parents[stray]
		}
		return l.atNode(stray, errors.New("it is its own ancestor: the nodes form a cycle"))
	}
	return nil
}

func (l *loader) findParents() ([]int, error) {
	nodes := l.file.Nodes
	if len(nodes) > maxNodes {
		return nil, fmt.Errorf("its %d nodes pass the limit of %d", len(nodes), maxNodes)
	}
	parents := slices.Repeat([]int{-1}, len(nodes))
	for i := range nodes {
		for _, child := range nodes[i].Children {
			if _, err := document.At(nodes, "node", &child); err != nil {
				return nil, l.atNode(i, within("children", err))
			}
			if parents[child] >= 0 {
				return nil, l.atNode(child, fmt.Errorf("it has two parents, nodes %d and %d, so the nodes form a cycle or share a branch", parents[child], i))
			}
			parents[child] = i
		}
	}
	return parents, nil
}

func (l *loader) atNode(index int, err error) error {
	return within(label("node", index, l.file.Nodes[index].Name), err)
}

// place returns where one of the file's nodes is in model.Nodes.
func (l *loader) place(index int) (int, error) {
	place, err := document.At(l.places, "node", &index)
	return valueOr(place, -1), err
}

func (l *loader) readPose() error {
	n := len(l.model.Nodes)
	l.model.Rest = Pose{Positions: make([]mgl32.Vec3, n), Rotations: make([]mgl32.Quat, n), Scales: make([]mgl32.Vec3, n)}
	for place, node := range l.model.Nodes {
		if err := l.readTransform(place, &l.file.Nodes[node.Index]); err != nil {
			return l.atNode(node.Index, err)
		}
	}
	return nil
}

func (l *loader) readTransform(place int, source *document.Node) error {
	matrix := mgl32.Ident4()
	turn := mgl32.Vec4{3: 1}
	position := &l.model.Rest.Positions[place]
	rotation := &l.model.Rest.Rotations[place]
	scale := &l.model.Rest.Scales[place]
	*scale = mgl32.Vec3{1, 1, 1}
	err := cmp.Or(override(matrix[:], "matrix", source.Matrix), override(position[:], "translation", source.Translation),
		override(turn[:], "rotation", source.Rotation), override(scale[:], "scale", source.Scale))
	*rotation = unitRotation(turn)
	if err != nil || matrix == mgl32.Ident4() {
		return err
	}
	given, err := affine(&matrix)
	if err != nil {
		return err
	}
	*position = given.Col(3)
	*rotation, *scale = spatial.Decompose(&given)
	if !finite(scale[:]...) {
		return errors.New("its matrix has a scale that is not finite")
	}
	var composed mgl32.Mat3x4
	kernel.Compose(&composed, position, rotation, scale)
	for axis := range 3 {
		if column(&given, axis).Sub(column(&composed, axis)).Len() > skewTolerance*column(&given, axis).Len() {
			l.model.Nodes[place].Skewed = &given
		}
	}
	return nil
}

// placeNodes gives each node its matrix in the model's space.
func (l *loader) placeNodes() error {
	m := &l.model
	for i := range m.Nodes {
		node := &m.Nodes[i]
		if node.Skewed != nil {
			node.Rest = *node.Skewed
		} else {
			kernel.Compose(&node.Rest, &m.Rest.Positions[i], &m.Rest.Rotations[i], &m.Rest.Scales[i])
		}
		if node.Parent >= 0 {
			kernel.Multiply(&node.Rest, &m.Nodes[node.Parent].Rest, &node.Rest)
		}
		if !finite(node.Rest[:]...) {
			return l.atNode(node.Index, errors.New("with its ancestors, its transform is not finite"))
		}
	}
	return nil
}

func unitRotation(xyzw mgl32.Vec4) mgl32.Quat {
	q := mgl32.Quat{W: xyzw[3], V: xyzw.Vec3()}
	geom.QuatOf(&q).Store(&q)
	return q
}

func affine(m *mgl32.Mat4) (mgl32.Mat3x4, error) {
	if last := m.Row(3); last.Sub(mgl32.Vec4{3: 1}).Len() > affineTolerance {
		return mgl32.Mat3x4{}, fmt.Errorf("the last row of its matrix is %v, not [0 0 0 1]", last)
	}
	return mgl32.Mat3x4{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14]}, nil
}

func column(m *mgl32.Mat3x4, i int) geom.Vec { return geom.VecOf((*mgl32.Vec3)(m[3*i:])) }
