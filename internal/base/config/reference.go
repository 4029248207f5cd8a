package config

import (
	"fmt"
	"strings"
)

// Reference returns Markdown that lists every key with its default and its
// meaning, under headings of the second level.
func Reference(sections ...Section) string {
	var b strings.Builder
	root := defaults(sections).written()
	table(&b, "Top level", root)
	root.each("", func(p *place, path string) { table(&b, "`"+path+"`", p) })
	return strings.TrimPrefix(b.String(), "\n")
}

// table lists the keys directly under p that hold values. A default too long for
// a cell follows the table.
func table(b *strings.Builder, heading string, p *place) {
	var rows strings.Builder
	var long yamlWriter
	for _, c := range p.children {
		if len(c.fields) == 0 {
			continue
		}
		value := c.plain()
		shown := "`` " + flow(value) + " ``"
		if !strings.Contains(flow(value), "`") {
			shown = "`" + flow(value) + "`"
		}
		if _, isText := value.(string); !isText && len(shown) > lineWidth {
			long.member(member{c.name, value}, "")
			shown = "below"
		}
		meaning := strings.ReplaceAll(c.explain(), "<", "&lt;")
		fmt.Fprintf(&rows, "| `%s` | %s | %s |\n", c.name, cell(shown), cell(meaning))
	}
	if rows.Len() == 0 {
		return
	}
	fmt.Fprintf(b, "\n## %s\n\n", heading)
	if p.doc != "" {
		b.WriteString(p.explain() + "\n\n")
	}
	b.WriteString("| Key | Default | Meaning |\n|---|---|---|\n" + rows.String())
	if long.Len() > 0 {
		b.WriteString("\n```yaml\n" + long.String() + "```\n")
	}
}

func cell(s string) string { return strings.ReplaceAll(s, "|", `\|`) }
