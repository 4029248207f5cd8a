package hungergames

import "embed"

//go:embed languages
var languages embed.FS
