package nav

// queue is a binary heap of cells, each packed beneath its priority. With container/heap each push would allocate.
type queue []uint64

func (q *queue) push(priority, cell int) {
	item := uint64(priority)<<32 | uint64(cell)
	h := append(*q, item)
	i := len(h) - 1
	for ; i > 0 && h[(i-1)/2] > item; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i], *q = item, h
}

func (q *queue) pop() int {
	h := *q
	top := h[0]
	n := len(h) - 1
	i := 0
	item := h[n]
	for child := 1; child < n; i, child = child, 2*child+1 {
		if h[child+1] < h[child] {
			child++
		}
		if h[child] >= item {
			break
		}
		h[i] = h[child]
	}
	h[i], *q = item, h[:n]
	return int(uint32(top))
}
