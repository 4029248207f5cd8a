package api

import (
	"go/types"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// surface returns each exported name of a package with its type, and so for the fields and methods of its types.
func surface(pkg *types.Package) map[string]types.Type {
	all := map[string]types.Type{}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		all[name] = types.Unalias(object.Type())
		if _, isType := object.(*types.TypeName); !isType {
			continue
		}
		for _, receiver := range []types.Type{object.Type(), types.NewPointer(object.Type())} {
			for method := range types.NewMethodSet(receiver).Methods() {
				if method.Obj().Exported() {
					all[name+"."+method.Obj().Name()+"()"] = method.Type()
				}
			}
		}
		if fields, ok := object.Type().Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				if field.Exported() {
					all[name+"."+field.Name()] = field.Type()
				}
			}
		}
	}
	return all
}

// apidiff does not look into a type that has moved to another package, as the SDK's have.
func TestEachReleasedFieldAndMethodOfTheSDKIsStillThere(t *testing.T) {
	spell := func(dir string) map[string]string {
		all := map[string]string{}
		for _, pkg := range exported(t, dir, "./pkg/game/...").Packages {
			for name, kind := range surface(pkg) {
				all[pkg.Name()+"."+name] = qualifier.ReplaceAllString(kind.String(), "")
				if constant, ok := pkg.Scope().Lookup(name).(*types.Const); ok {
					all[pkg.Name()+"."+name] += " = " + constant.Val().String()
				}
			}
		}
		return all
	}
	now := spell(testenv.Root(t))
	var changed []string
	for name, was := range spell(checkOut(t)) {
		if now[name] != was {
			changed = append(changed, name)
		}
	}
	require.ElementsMatch(t, accepted(t, "members.txt"), changed)
}

func TestGoDocShowsAllThatAnAuthorCanCallAndNoInternalType(t *testing.T) {
	root := testenv.Root(t)
	methods := 0
	for _, pkg := range exported(t, root, "./pkg/...", "./gamesrv/games/...").Packages {
		doc := run(t, root, "go", "doc", "-all", pkg.Path())
		for name, kind := range surface(pkg) {
			assert.NotContains(t, kind.String(), "/internal/", "%s.%s", pkg.Name(), name)
			owner, method, _ := strings.Cut(name, ".")
			if method, ok := strings.CutSuffix(method, "()"); ok && !declaredElsewhere(pkg, owner, method) {
				methods++
				shown := regexp.MustCompile(`(?m)^func \(\w* ?\*?` + owner + `\b[^)]*\) ` + method + `\(`)
				assert.True(t, shown.MatchString(doc), "go doc does not show %s.%s", pkg.Name(), name)
			}
		}
	}
	require.Greater(t, methods, 300)
}

// declaredElsewhere reports whether go doc rightly shows a method under another heading:
// inside its interface, or with an exported type that the owner embeds.
func declaredElsewhere(pkg *types.Package, owner, method string) bool {
	kind := pkg.Scope().Lookup(owner).Type()
	_, path, _ := types.LookupFieldOrMethod(kind, true, pkg, method)
	fields, ok := kind.Underlying().(*types.Struct)
	return types.IsInterface(kind) || ok && len(path) > 1 && fields.Field(path[0]).Exported()
}
