// Keeps the words of one person's task out of another's prompt.

package reader

import (
	"strings"
	"unicode"
)

// shownTask is what a block may say of the record's task.
func shownTask(record Record, options Options) string {
	switch {
	case options.WholeTasks:
		return record.Task
	case record.Intent != nil:
		return *record.Intent
	default:
		return sharedWords(record.Task, options.Task)
	}
}

// sharedWords keeps the words of earlier that present has too, and puts "…" for each gap.
func sharedWords(earlier, present string) string {
	known := map[string]bool{}
	for _, word := range strings.Fields(present) {
		known[plainWord(word)] = true
	}
	var words []string
	for _, word := range strings.Fields(earlier) {
		if !known[plainWord(word)] {
			word = "…"
		}
		if word != "…" || len(words) == 0 || words[len(words)-1] != "…" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func plainWord(word string) string {
	isEdge := func(c rune) bool { return !unicode.In(c, unicode.L, unicode.N, unicode.Other_Alphabetic) }
	return strings.ToLower(strings.TrimFunc(word, isEdge))
}
