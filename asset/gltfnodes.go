package asset

import (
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

// orderNodes lists the nodes depth first, so that each comes after its parent and each root's tree is one run.
func (l *loader) orderNodes() error {
	parents, err := l.findParents()
	if err != nil {
		return err
	}
	l.nodeIndices = slices.Repeat([]int{-1}, len(parents))
	l.model.Nodes = make([]Node, 0, len(parents))

	// Nodes are pushed in reverse, so that they come off the stack in the file's order.
	var stack []Node
	for root, parent := range slices.Backward(parents) {
		if parent < 0 {
			stack = append(stack, Node{Index: root, Parent: -1})
		}
	}
	for len(stack) > 0 {
		node := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		source := &l.file.Nodes[node.Index]
		node.Name = source.Name

		index := len(l.model.Nodes)
		l.model.Nodes = append(l.model.Nodes, node)
		l.nodeIndices[node.Index] = index
		for _, child := range slices.Backward(source.Children) {
			stack = append(stack, Node{Index: child, Parent: index})
		}
	}

	// A node that no root leads to is on a cycle, or hangs from one. Climbing as many steps as there are nodes ends on the cycle.
	if unreached := slices.Index(l.nodeIndices, -1); unreached >= 0 {
		for range parents {
			unreached = parents[unreached]
		}
		return l.nodeError(unreached, errors.New("it is its own ancestor: the nodes form a cycle"))
	}
	return nil
}

// findParents returns each node's parent, or -1, all by the file's indices.
func (l *loader) findParents() ([]int, error) {
	nodes := l.file.Nodes
	if len(nodes) > maxNodes {
		return nil, fmt.Errorf("its %d nodes pass the limit of %d", len(nodes), maxNodes)
	}
	parents := slices.Repeat([]int{-1}, len(nodes))
	for i := range nodes {
		for _, child := range nodes[i].Children {
			if _, err := document.At(nodes, "node", &child); err != nil {
				return nil, l.nodeError(i, wrapError("children", err))
			}
			if parents[child] >= 0 {
				err := fmt.Errorf("it has two parents, nodes %d and %d, so the nodes form a cycle or share a branch", parents[child], i)
				return nil, l.nodeError(child, err)
			}
			parents[child] = i
		}
	}
	return parents, nil
}

// nodeError says at which of the file's nodes an error arose.
func (l *loader) nodeError(fileIndex int, err error) error {
	return wrapError(label("node", fileIndex, l.file.Nodes[fileIndex].Name), err)
}

// nodeIndex returns where one of the file's nodes is in model.Nodes.
func (l *loader) nodeIndex(fileIndex int) (int, error) {
	index, err := document.At(l.nodeIndices, "node", &fileIndex)
	if err != nil {
		return -1, err
	}
	return *index, nil
}

func (l *loader) readPose() error {
	n := len(l.model.Nodes)
	l.model.Rest = Pose{Positions: make([]mgl32.Vec3, n), Rotations: make([]mgl32.Quat, n), Scales: make([]mgl32.Vec3, n)}
	for i, node := range l.model.Nodes {
		if err := l.readTransform(i, &l.file.Nodes[node.Index]); err != nil {
			return l.nodeError(node.Index, err)
		}
	}
	return nil
}

// readTransform sets a node's rest pose. A matrix other than the identity wins over a translation, rotation and scale.
func (l *loader) readTransform(node int, source *document.Node) error {
	matrix := mgl32.Ident4()
	var position mgl32.Vec3
	rotation := mgl32.Vec4{3: 1}
	scale := mgl32.Vec3{1, 1, 1}
	if err := copyIfGiven(matrix[:], "matrix", source.Matrix); err != nil {
		return err
	}
	if err := copyIfGiven(position[:], "translation", source.Translation); err != nil {
		return err
	}
	if err := copyIfGiven(rotation[:], "rotation", source.Rotation); err != nil {
		return err
	}
	if err := copyIfGiven(scale[:], "scale", source.Scale); err != nil {
		return err
	}

	if matrix != mgl32.Ident4() {
		return l.decomposeMatrix(node, &matrix)
	}
	rest := &l.model.Rest
	rest.Positions[node] = position
	rest.Rotations[node] = unitRotation(rotation)
	rest.Scales[node] = scale
	return nil
}

// decomposeMatrix sets a node's rest pose from a matrix. If the pose cannot reproduce the matrix, the node keeps that as Skewed.
func (l *loader) decomposeMatrix(node int, matrix *mgl32.Mat4) error {
	given, err := affine(matrix)
	if err != nil {
		return err
	}
	position := &l.model.Rest.Positions[node]
	rotation := &l.model.Rest.Rotations[node]
	scale := &l.model.Rest.Scales[node]
	*position = given.Col(3)
	*rotation, *scale = spatial.Decompose(&given)
	if !finite(scale[:]...) {
		return errors.New("its matrix has a scale that is not finite")
	}

	var composed mgl32.Mat3x4
	kernel.Compose(&composed, position, rotation, scale)
	for axis := range 3 {
		want := column(&given, axis)
		if want.Sub(column(&composed, axis)).Len() > skewTolerance*want.Len() {
			l.model.Nodes[node].Skewed = &given
		}
	}
	return nil
}

// computeRestMatrices gives each node its matrix in the model's space.
func (l *loader) computeRestMatrices() error {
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
			return l.nodeError(node.Index, errors.New("with its ancestors, its transform is not finite"))
		}
	}
	return nil
}

// unitRotation returns glTF's four numbers as a normalised quaternion.
func unitRotation(xyzw mgl32.Vec4) mgl32.Quat {
	q := mgl32.Quat{W: xyzw[3], V: xyzw.Vec3()}
	geom.QuatOf(&q).Store(&q)
	return q
}

// affine drops a matrix's last row, after checking that it holds no projection.
func affine(m *mgl32.Mat4) (mgl32.Mat3x4, error) {
	if last := m.Row(3); last.Sub(mgl32.Vec4{3: 1}).Len() > affineTolerance {
		return mgl32.Mat3x4{}, fmt.Errorf("the last row of its matrix is %v, not [0 0 0 1]", last)
	}
	return mgl32.Mat3x4{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14]}, nil
}

func column(m *mgl32.Mat3x4, i int) geom.Vec { return geom.VecOf((*mgl32.Vec3)(m[3*i:])) }
