package document

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestAMatrixOfBytesSkipsThePaddingAfterEachColumn(t *testing.T) {
	d, err := Parse([]byte(`{"asset":{"version":"2.0"},
		"buffers":[{"byteLength":12, "uri":"data:,%01%02%03x%04%05%06x%07%08%09x"}], "bufferViews":[{"byteLength":12}],
		"accessors":[{"bufferView":0, "count":1, "componentType":5121, "type":"MAT3"}]}`), new(Files))
	expect.NoError(t, err)
	numbers, err := d.Floats(new(0), Mat3, 1)
	expect.NoError(t, err)
	expect.Equal(t, numbers, []float32{1, 2, 3, 4, 5, 6, 7, 8, 9})
}
