// Keeps the words of one person's task out of another's prompt.

package reader

import (
	"strings"
	"unicode"
)

// ForTask gives the record as it may be shown to an agent that is doing the present task, which may
// be another person's. Its Task becomes its Intent, or else only the words that the two tasks share.
// Model-written prose may quote the task, and is left out.
func (r Record) ForTask(present string) Record {
	if r.Intent != nil {
		r.Task = *r.Intent
	} else {
		r.Task = sharedWords(r.Task, present)
	}
	r.ModelWritten = nil
	return r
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
