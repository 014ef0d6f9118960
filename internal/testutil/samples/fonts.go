package samples

import (
	"os"
	"testing"
)

// The fonts that scripts/setup installs for tests.
const (
	// DejaVu has kerning, ligatures, marks, Hebrew and Arabic.
	DejaVu = "dejavu/DejaVuSans.ttf"
	// Nanum has Korean.
	Nanum = "nanum/NanumGothic.ttf"
	// MicroHei has Chinese. It is a collection, whose tables start at odd bytes.
	MicroHei = "wqy/wqy-microhei.ttc"
)

// Font returns where one of those fonts is. If it is not installed, it skips the test.
func Font(t testing.TB, name string) string {
	t.Helper()
	path := "/usr/share/fonts/truetype/" + name
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%v; scripts/setup test installs it", err)
	}
	return path
}
