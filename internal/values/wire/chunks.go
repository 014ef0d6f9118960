package wire

// chunks is a run of bytes in pieces that never move, so that a block can be filled while others are added after it.
type chunks struct {
	closed [][]byte
	open   []byte
	length int
}

const chunkBytes = 64 << 10

// take adds n zeros, and returns them.
func (c *chunks) take(n int) []byte {
	if n > cap(c.open)-len(c.open) {
		c.close()
		c.open = make([]byte, 0, max(n, chunkBytes))
	}
	c.length += n
	c.open = c.open[:len(c.open)+n]
	return c.open[len(c.open)-n:]
}

// add adds some bytes, and keeps them in place of a copy if they are many.
func (c *chunks) add(bytes []byte) {
	if len(bytes) < chunkBytes {
		copy(c.take(len(bytes)), bytes)
		return
	}
	c.close()
	c.closed = append(c.closed, bytes)
	c.length += len(bytes)
}

func (c *chunks) close() {
	if len(c.open) > 0 {
		c.closed = append(c.closed, c.open)
	}
	c.open = c.open[len(c.open):]
}

func (c *chunks) all() [][]byte {
	c.close()
	return c.closed
}
