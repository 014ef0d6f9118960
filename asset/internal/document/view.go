package document

import (
	"cmp"
	"fmt"
)

// View returns the bytes of a buffer view.
func (d *Document) View(index *int) ([]byte, error) {
	view, err := At(d.BufferViews, "buffer view", index)
	if err != nil {
		return nil, err
	}
	// A compressed view's own buffer is only a fallback, which need not exist.
	compressed := cmp.Or(view.Extensions.KHRMeshopt, view.Extensions.EXTMeshopt)
	if compressed == nil {
		return d.bytesOf(*index, view.span)
	}
	if data, known := d.decompressed[*index]; known {
		return data, nil
	}

	data, err := d.bytesOf(*index, compressed.span)
	if err != nil {
		return nil, err
	}
	data, err = d.decompress(compressed, data, view.ByteLength)
	if err != nil {
		return nil, fmt.Errorf("buffer view %d: meshopt: %w", *index, err)
	}
	d.decompressed[*index] = data
	return data, nil
}

func (d *Document) decompress(view *meshoptView, data []byte, size int) ([]byte, error) {
	if err := view.Check(size); err != nil {
		return nil, err
	}
	if err := d.files.Budget.Charge(size, 1); err != nil {
		return nil, err
	}
	return view.Decode(data)
}

// bytesOf returns a part of a buffer. The view's index is for errors.
func (d *Document) bytesOf(view int, part span) ([]byte, error) {
	data, err := d.buffer(part.Buffer)
	if err != nil {
		return nil, fmt.Errorf("buffer view %d: %w", view, err)
	}
	if part.ByteOffset < 0 || part.ByteLength < 0 || part.ByteLength > len(data)-part.ByteOffset {
		return nil, fmt.Errorf("buffer view %d takes %d bytes from offset %d, but buffer %d has %d",
			view, part.ByteLength, part.ByteOffset, part.Buffer, len(data))
	}
	return data[part.ByteOffset:][:part.ByteLength], nil
}

// buffer returns the bytes of a buffer, and fetches them on first use.
func (d *Document) buffer(index int) ([]byte, error) {
	if data, known := d.buffers[index]; known {
		return data, nil
	}
	b, err := At(d.Buffers, "buffer", &index)
	if err != nil {
		return nil, err
	}
	data := d.chunk
	if b.URI != "" {
		data, err = d.files.Fetch(b.URI)
		if err != nil {
			return nil, fmt.Errorf("buffer %d: %w", index, err)
		}
	} else if index != 0 || data == nil {
		return nil, fmt.Errorf("buffer %d has no URI, and no GLB chunk holds it", index)
	}
	if b.ByteLength < 0 || b.ByteLength > len(data) {
		return nil, fmt.Errorf("buffer %d %.60q is cut short: it has %d bytes, and should have %d",
			index, b.URI, len(data), b.ByteLength)
	}
	d.buffers[index] = data[:b.ByteLength]
	return d.buffers[index], nil
}
