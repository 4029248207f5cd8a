package cli

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

var (
	// Text reaches a player only as a text.Text, or as an item's name. These turn a string into one.
	showsItsFirstArgument = []string{"text.Plain", "text.Parse", "text.Template", ".Announce", ".Named"}
	word                  = regexp.MustCompile(`[A-Za-z]{2}`)
	notWords              = regexp.MustCompile(`\{\w+\}|&.|\\.|%.`)
)

// ownWords returns the places in a file where words in the source, not in the config, are shown to a player.
func ownWords(files *token.FileSet, file *ast.File) (places []string) {
	var check func(e ast.Expr)
	check = func(e ast.Expr) {
		switch e := e.(type) {
		case *ast.BasicLit:
			if e.Kind == token.STRING && word.MatchString(notWords.ReplaceAllString(e.Value, "")) {
				places = append(places, files.Position(e.Pos()).String()+": "+e.Value)
			}
		case *ast.BinaryExpr:
			check(e.X)
			check(e.Y)
		case *ast.CallExpr:
			if strings.HasPrefix(spelling(e.Fun), "fmt.Sprint") {
				check(e.Args[0])
			}
		}
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			if name := spelling(n.Fun); len(n.Args) > 0 && slices.ContainsFunc(showsItsFirstArgument, func(s string) bool { return strings.HasSuffix(name, s) }) {
				check(n.Args[0])
			}
		case *ast.CompositeLit:
			for _, field := range n.Elts {
				if pair, ok := field.(*ast.KeyValueExpr); ok &&
					slices.Contains([]string{"item.Stack Name", "item.Stack Lore", "text.Span Text", "text.Span Hover"}, spelling(n.Type)+" "+spelling(pair.Key)) {
					check(pair.Value)
				}
			}
		}
		return true
	})
	return places
}

func spelling(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return spelling(e.X) + "." + e.Sel.Name
	}
	return ""
}

func TestEveryLineThatAPlayerReadsComesFromTheConfig(t *testing.T) {
	files := token.NewFileSet()
	bad, err := parser.ParseFile(files, "bad.go", `package p; func f() { p.Tell(text.Plain("Hello " + name)); m.Announce(say.Line, "name", name) }`, 0)
	require.NoError(t, err)
	require.Len(t, ownWords(files, bad), 1, "the search finds nothing")

	var places []string
	for _, folder := range []string{"gamesrv", "internal", "lobby", "pkg/game", "proxy"} {
		require.NoError(t, filepath.WalkDir(filepath.Join(testenv.Root(t), folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			if err == nil {
				places = append(places, ownWords(files, file)...)
			}
			return err
		}))
	}
	require.Empty(t, places, "move these under messages")
}
