package document

import "fmt"

// Package asset exports these limits, and says what each is for.
const (
	MaxFileBytes     = 1 << 30
	MaxJSONValues    = 1 << 22
	MaxDecodedBytes  = 2 << 30
	BaseDecodedBytes = 256 << 20
	MaxExpansion     = 1024 // about the most that PNG's compression reaches
)

// Budget bounds the memory, and with it the time, that one load takes. It grows with the bytes read,
// so that a small file cannot ask for what a large one needs.
type Budget struct{ read, spent int64 }

// Earn counts bytes that came from a file.
func (b *Budget) Earn(bytes int) { b.read += int64(bytes) }

// Afford says whether there is room for count things of a size, without keeping it.
func (b *Budget) Afford(count, size int) error {
	limit := min(MaxDecodedBytes, BaseDecodedBytes+MaxExpansion*b.read)
	if int64(count) > (limit-b.spent)/int64(size) {
		return fmt.Errorf("the decoded data would pass the limit of %d MiB for %d bytes of input", limit>>20, b.read)
	}
	return nil
}

// Spend takes room for count things of a size.
func (b *Budget) Spend(count, size int) error {
	err := b.Afford(count, size)
	if err == nil {
		b.spent += int64(count) * int64(size)
	}
	return err
}
