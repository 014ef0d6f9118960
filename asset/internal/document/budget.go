package document

import "fmt"

// The most that one load can take.
const (
	// MaxFileBytes is for each file: the model, a buffer or an image.
	MaxFileBytes = 1 << 30
	// MaxJSONValues counts the members and list entries in a model's JSON.
	MaxJSONValues = 1 << 22

	// MaxDecodedBytes covers the files read, four bytes for each pixel, and four for each number of an accessor
	// each time it is used. Below that, a load may decode BaseDecodedBytes, and MaxExpansion more for each byte it has read.
	MaxDecodedBytes  = 2 << 30
	BaseDecodedBytes = 256 << 20
	MaxExpansion     = 1024 // about the most that PNG's compression reaches
)

// Budget bounds the memory, and with it the time, that one load takes. It grows with the bytes read,
// so that a small file cannot ask for what a large one needs.
type Budget struct{ read, spent int64 }

// AddInput counts bytes that came from a file, which raises the limit.
func (b *Budget) AddInput(bytes int) { b.read += int64(bytes) }

// Check returns an error unless there is room for count things of a size. It takes none of that room.
func (b *Budget) Check(count, size int) error {
	limit := min(MaxDecodedBytes, BaseDecodedBytes+MaxExpansion*b.read)
	if int64(count) > (limit-b.spent)/int64(size) {
		return fmt.Errorf("the decoded data would pass the limit of %d MiB for %d bytes of input", limit>>20, b.read)
	}
	return nil
}

// Charge takes room for count things of a size.
func (b *Budget) Charge(count, size int) error {
	if err := b.Check(count, size); err != nil {
		return err
	}
	b.spent += int64(count) * int64(size)
	return nil
}
