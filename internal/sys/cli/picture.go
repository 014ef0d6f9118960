package cli

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
)

// WriteScreenshot writes a PNG file.
func WriteScreenshot(path string, picture image.Image) error {
	var encoded bytes.Buffer
	err := png.Encode(&encoded, picture)
	if err == nil {
		err = os.WriteFile(path, encoded.Bytes(), 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot write the screenshot: %w", err)
	}
	return nil
}
