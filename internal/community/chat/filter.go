package chat

import (
	"errors"
	"strconv"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/wordfilter"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type wordList []string

// Validate refuses the entries that could never match.
func (list wordList) Validate() error {
	var errs []error
	for i, entry := range list {
		if err := wordfilter.Check(entry); err != nil {
			errs = append(errs, config.At(strconv.Itoa(i), err))
		}
	}
	return errors.Join(errs...)
}

type filterSettings struct {
	Words  wordList `doc:"Words and phrases that players may not write to each other. Each matches a whole word, in any case or simple disguise; a * at its start or end stands for more letters, and then it needs quotes." max:"5000"`
	Allow  wordList `doc:"Words and phrases that pass although one of those matches in them." max:"5000"`
	Action string   `doc:"Whether such a word is replaced with stars, or its whole line is refused." oneof:"mask,block"`
}

var filterKey = config.Define("chat.filter", filterSettings{Words: wordList{}, Allow: wordList{}, Action: "mask"})

type filterMessages struct {
	Filtered text.Template `doc:"For a line that has a filtered word, when chat.filter.action is block."`
}

var filterMessagesKey = config.Define("messages.chat", filterMessages{Filtered: "&cThat has a word that is not allowed here, so nobody got it."})

// Filter returns a message with its filtered words masked, or "" and a refusal if the config blocks such lines.
func Filter(cfg *config.Config, message string) (passed string, refusal text.Text) {
	set := filterKey.In(cfg)
	filter, _ := config.Derive(cfg, filterKey, func(*config.Config) (*wordfilter.Filter, error) { return wordfilter.New(set.Words, set.Allow), nil })
	masked, found := filter.Mask(message)
	if found && set.Action == "block" {
		return "", filterMessagesKey.In(cfg).Filtered.With()
	}
	return masked, nil
}
