package checks

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// Go compiles the methods of every generic type that a package's imported types lead to, through fields, the signatures
// of methods (unexported ones too) or inlined calls. Each such type that the facade lets show slows every build of a game.
func TestAGamesPackageCompilesFewOfFacetsFunctions(t *testing.T) {
	archive := filepath.Join(t.TempDir(), "game.a")
	goTool(t, "build", "-o", archive, "./testdata/game")
	var functions []string
	for line := range strings.Lines(goTool(t, "tool", "nm", archive)) {
		if _, name, isFunction := strings.Cut(line, " T "); isFunction {
			functions = append(functions, strings.ReplaceAll(name, module, ""))
		}
	}
	const (
		least = 20
		most  = 200
	)
	if len(functions) < least || len(functions) > most {
		t.Errorf("the package has %d functions, and should have %d to %d. Keep generic types behind an interface, "+
			"as facade's sceneInternals does:\n%s", len(functions), least, most, strings.Join(functions, ""))
	}
}

func goTool(t *testing.T, arguments ...string) string {
	output, err := exec.Command("go", arguments...).CombinedOutput()
	if err != nil {
		t.Log(string(output))
	}
	expect.NoError(t, err)
	return string(output)
}
