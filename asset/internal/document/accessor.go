package document

import (
	"fmt"
	"slices"
)

// Shape returns an accessor's shape, or nothing if there is no such accessor.
func (d *Document) Shape(index *int) Shape {
	if a, err := At(d.Accessors, "accessor", index); err == nil {
		return a.Type
	}
	return ""
}

// Floats returns an accessor's numbers, which are finite and for reading only. It may have at most limit elements.
// Every call is charged to the budget, although the memory is shared, since each user of the numbers works through them.
func (d *Document) Floats(index *int, shape Shape, limit int) ([]float32, error) {
	a, err := d.checkAndCharge(index, shape, limit)
	if err != nil {
		return nil, err
	}
	if numbers, known := d.floats[*index]; known {
		return numbers, nil
	}
	numbers, err := read(d, a, func(data []byte) float32 { return a.ComponentType.number(data, a.Normalized) })
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", *index, err)
	}
	notFinite := func(x float32) bool { return x-x != 0 }
	if i := slices.IndexFunc(numbers, notFinite); i >= 0 {
		perElement := len(numbers) / a.Count
		return nil, fmt.Errorf("accessor %d: element %d is not finite: it holds %v", *index, i/perElement, numbers[i])
	}
	d.floats[*index] = numbers
	return numbers, nil
}

// NormalizedFloats is Floats for colours, directions and rotations. It refuses integers that are not normalized.
func (d *Document) NormalizedFloats(index *int, shape Shape, limit int) ([]float32, error) {
	numbers, err := d.Floats(index, shape, limit)
	if err != nil {
		return nil, err
	}
	a := &d.Accessors[*index]
	if a.ComponentType != float && !a.Normalized {
		return nil, fmt.Errorf("accessor %d holds integers that are not normalized", *index)
	}
	return numbers, nil
}

// Integers is Floats for indices and joint numbers.
func (d *Document) Integers(index *int, shape Shape, limit int) ([]uint32, error) {
	a, err := d.checkAndCharge(index, shape, limit)
	if err != nil {
		return nil, err
	}
	if !a.ComponentType.unsigned() {
		return nil, fmt.Errorf("accessor %d has component type %d, where unsigned integers are needed", *index, a.ComponentType)
	}
	numbers, err := read(d, a, a.ComponentType.bits)
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", *index, err)
	}
	return numbers, nil
}

// checkAndCharge returns an accessor, once it has passed its checks and the budget has been charged for its numbers.
func (d *Document) checkAndCharge(index *int, shape Shape, limit int) (*accessor, error) {
	a, err := At(d.Accessors, "accessor", index)
	if err != nil {
		return nil, err
	}
	// The checks come first, since they read the buffer, and that adds to the budget.
	if err := d.checkAccessor(a, shape, limit); err != nil {
		return nil, fmt.Errorf("accessor %d: %w", *index, err)
	}
	elementBytes := 4 * layoutOf(shape, a.ComponentType).numbers()
	if err := d.files.Budget.Charge(a.Count, elementBytes); err != nil {
		return nil, fmt.Errorf("accessor %d: %w", *index, err)
	}
	return a, nil
}

func (d *Document) checkAccessor(a *accessor, shape Shape, limit int) error {
	switch {
	case a.Type != shape:
		return fmt.Errorf("its type is %.20q, where %s is needed", a.Type, shape)
	case a.ComponentType.size() == 0:
		return fmt.Errorf("there is no component type %d", a.ComponentType)
	case a.Count < 1:
		return fmt.Errorf("its count is %d", a.Count)
	case a.Count > limit:
		return fmt.Errorf("its count of %d passes the limit of %d", a.Count, limit)
	}
	if a.BufferView == nil {
		return nil
	}
	_, err := d.elements(a.source, a.Count, layoutOf(shape, a.ComponentType).size())
	return err
}

// read decodes an accessor, with a function that decodes one number. Without a buffer view it is all zeros, but for its sparse part.
func read[T any](d *Document, a *accessor, number func([]byte) T) ([]T, error) {
	l := layoutOf(a.Type, a.ComponentType)
	numbers := make([]T, a.Count*l.numbers())
	set := func(i int, element []byte) {
		into := numbers[i*l.numbers():]
		for column := range l.columns {
			for row := range l.rows {
				into[column*l.rows+row] = number(element[column*l.columnSize+row*l.componentSize:])
			}
		}
	}

	if a.BufferView != nil {
		dense, err := d.elements(a.source, a.Count, l.size())
		if err != nil {
			return nil, err
		}
		for i := range a.Count {
			set(i, dense.at(i))
		}
	}
	if a.Sparse != nil {
		return numbers, d.applySparse(a, l, set)
	}
	return numbers, nil
}

// applySparse calls set for each element of an accessor's sparse part.
func (d *Document) applySparse(a *accessor, l layout, set func(int, []byte)) error {
	count := a.Sparse.Count
	kind := a.Sparse.Indices.ComponentType
	if count < 0 || count > a.Count {
		return fmt.Errorf("its sparse count is %d, for %d elements", count, a.Count)
	}
	if !kind.unsigned() {
		return fmt.Errorf("its sparse indices have component type %d, where unsigned integers are needed", kind)
	}
	indices, err := d.elements(a.Sparse.Indices.source, count, kind.size())
	if err != nil {
		return fmt.Errorf("sparse indices: %w", err)
	}
	values, err := d.elements(a.Sparse.Values, count, l.size())
	if err != nil {
		return fmt.Errorf("sparse values: %w", err)
	}
	for i := range count {
		index := kind.bits(indices.at(i))
		if uint(index) >= uint(a.Count) {
			return fmt.Errorf("sparse index %d is %d, but there are %d elements", i, index, a.Count)
		}
		set(int(index), values.at(i))
	}
	return nil
}

// elements is a strided run of an accessor's elements, which is known to lie inside its buffer view.
type elements struct {
	data   []byte
	stride int
}

func (e elements) at(i int) []byte { return e.data[i*e.stride:] }

// elements returns count elements of a size in bytes, after checking that they fit in their buffer view.
func (d *Document) elements(from source, count, size int) (elements, error) {
	data, err := d.View(from.BufferView)
	if err != nil {
		return elements{}, err
	}
	view := *from.BufferView
	offset := from.ByteOffset
	stride := d.BufferViews[view].ByteStride
	if stride == 0 {
		stride = size
	}
	if stride < size {
		return elements{}, fmt.Errorf("buffer view %d has a stride of %d, for elements of %d bytes", view, stride, size)
	}

	// This divides by the stride, since multiplying the file's numbers could overflow.
	firstFits := offset >= 0 && offset <= len(data)-size
	if !firstFits || count-1 > (len(data)-size-offset)/stride {
		return elements{}, fmt.Errorf("%d elements of %d bytes from offset %d do not fit in the %d bytes of buffer view %d",
			count, size, offset, len(data), view)
	}
	return elements{data: data[offset:], stride: stride}, nil
}
