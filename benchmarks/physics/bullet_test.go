package physics

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/versus"
)

func buildBullet(b *testing.B) (program string) {
	flags, err := exec.Command("pkg-config", "--cflags", "--libs", "bullet").Output()
	_, missing := exec.LookPath("g++")
	if err != nil || missing != nil {
		b.Skip("Bullet is optional and not installed; on Debian: apt-get install g++ pkg-config libbullet-dev")
	}
	return versus.Compile(b, "bullet", strings.Fields(string(flags))...)
}
