package jsonc

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestATooLargeFileIsRefusedUnread(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "large"))
	expect.NoError(t, err)
	defer file.Close()
	expect.NoError(t, file.Truncate(MaxBytes+1))
	_, err = Read(file)
	expect.Error(t, err, "512 MiB")
	read, _ := file.Seek(0, io.SeekCurrent)
	expect.Equal(t, read, 0)
}
