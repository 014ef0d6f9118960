package checks

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestConditionsHideNoSideEffect(t *testing.T) {
	for _, name := range allGoFiles(t) {
		source, err := fs.ReadFile(project, name)
		expect.NoError(t, err)
		for _, at := range hiddenStatements(t, name, source) {
			t.Errorf("%v: put the statement on a line of its own, before the condition", at)
		}
	}

	const sample = "package p; func f() { if n++; n > 0 {}; switch g(); {}; if err = g(); err != nil {}; if m := n; m > 0 {} }"
	expect.Equal(t, len(hiddenStatements(t, "sample.go", []byte(sample))), 2)
}

// hiddenStatements finds each if and switch that begins with a statement which neither declares a variable nor sets err.
func hiddenStatements(t *testing.T, name string, source []byte) (found []token.Position) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
	expect.NoError(t, err)
	for node := range ast.Preorder(file) {
		var first ast.Stmt
		switch n := node.(type) {
		case *ast.IfStmt:
			first = n.Init
		case *ast.SwitchStmt:
			first = n.Init
		}
		if first != nil && !isIdiom(first) {
			found = append(found, files.Position(first.Pos()))
		}
	}
	return found
}

func isIdiom(statement ast.Stmt) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	if !ok {
		return false
	}
	target, _ := assignment.Lhs[0].(*ast.Ident)
	return assignment.Tok == token.DEFINE || len(assignment.Lhs) == 1 && target != nil && target.Name == "err"
}
