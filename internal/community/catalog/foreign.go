package catalog

// ForeignDocuments returns what an agent publishes for the games of its server, by name.
func ForeignDocuments(games Games) map[string]string {
	described := make(Games, len(games))
	for i, g := range games {
		g.Format, g.Order, g.Foreign = format, i, true
		described[i] = g
	}
	return described.documents()
}
