package archive

import "strings"

// dialect has the few expressions that SQLite and PostgreSQL spell differently.
// All else is one set of queries, with SQLite's placeholders.
type dialect struct {
	// roundEnd and playerName are spelt as in their indexes, or those would not be used.
	roundEnd, playerName string
	// instant is an argument in RFC 3339, to compare with roundEnd.
	instant     string
	rated, mode string
}

var (
	sqliteDialect = dialect{
		roundEnd: "julianday(json_extract(result, '$.ended'))", playerName: "name", instant: "julianday(?)",
		rated: "result ->> 'rated'", mode: "result ->> 'mode'",
	}
	postgresDialect = dialect{
		roundEnd: "instant(field(result, 'ended'))", playerName: "lower(name)", instant: "instant(?)",
		rated: "field(result, 'rated') = 'true'", mode: "field(result, 'mode')",
	}
)

func (a *Archive) dialect() dialect {
	if a.Shared() {
		return postgresDialect
	}
	return sqliteDialect
}

// lowerASCII is what lower() does to a column, in either database.
func lowerASCII(s string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r - 'A' + 'a'
		}
		return r
	}, s)
}
