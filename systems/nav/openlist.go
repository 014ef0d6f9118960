package nav

// openList is the open list of A*: a binary min-heap. An item has its priority in the high 32 bits and its cell in the low ones.
// With container/heap each push would allocate.
type openList []uint64

func (l *openList) push(priority, cell int) {
	item := uint64(priority)<<32 | uint64(cell)
	heap := append(*l, item)

	// Sift the item up from the end.
	i := len(heap) - 1
	for i > 0 {
		parent := (i - 1) / 2
		if heap[parent] <= item {
			break
		}
		heap[i] = heap[parent]
		i = parent
	}
	heap[i] = item
	*l = heap
}

// pop removes and returns the cell with the lowest priority.
func (l *openList) pop() int {
	heap := *l
	top := heap[0]
	last := len(heap) - 1
	item := heap[last]

	// Sift the last item down from the root.
	i := 0
	for child := 1; child < last; child = 2*i + 1 {
		if heap[child+1] < heap[child] {
			child++
		}
		if heap[child] >= item {
			break
		}
		heap[i] = heap[child]
		i = child
	}
	heap[i] = item
	*l = heap[:last]
	return int(uint32(top))
}
