package transform

import "github.com/facet/facet/internal/sys/workers"

const (
	// blockRows is how many rows one kernel call takes.
	blockRows = 4096
	// parallelRows is the table size from which a second core gains more than waking it costs.
	parallelRows = 16 * blockRows
)

// splitter runs a kernel over a table's rows in blocks, on several workers if the table is big.
type splitter struct {
	pool   workers.Pool
	rows   int
	kernel func(from, to int)
	block  func(int)
}

func (s *splitter) init(kernel func(from, to int)) {
	s.kernel = kernel
	s.block = func(i int) { kernel(i*blockRows, min((i+1)*blockRows, s.rows)) }
}

func (s *splitter) run(workers, rows int) {
	if rows <= blockRows {
		s.kernel(0, rows)
		return
	}
	if rows < parallelRows {
		workers = 1
	}
	s.rows = rows
	s.pool.Run(workers, (rows+blockRows-1)/blockRows, s.block)
}
