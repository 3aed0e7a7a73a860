// Reads the entries of a playbook, and writes their lines.

package reader

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
)

// Active is the only status of an entry that is ever shown to a model.
const Active = "active"

// Entry is one piece of a project's playbook, as entry.v1.json describes it.
type Entry struct {
	Version  uint64   `json:"version"`
	ID       string   `json:"id"`
	Kind     string   `json:"kind" oneof:"recipe fix taught"`
	Status   string   `json:"status" oneof:"active proposed retired revoked"`
	Scope    Scope    `json:"scope"`
	Text     string   `json:"text"`
	Advice   string   `json:"advice"`
	Purpose  string   `json:"purpose,omitempty"`
	Subject  string   `json:"subject,omitempty"`
	Symptom  *Symptom `json:"symptom,omitempty"`
	Symptoms []string `json:"symptoms,omitempty"`
	Runs     uint64   `json:"runs"`
	Failed   uint64   `json:"failed,omitempty"`
	Met      uint64   `json:"met,omitempty"`
	Systems  []string `json:"systems,omitempty"`
	Approved bool     `json:"approved,omitempty"`
	Edited   bool     `json:"edited,omitempty"`
	Pinned   bool     `json:"pinned,omitempty"`
	Author   string   `json:"author,omitempty"`
	Unknown  Unknown  `json:"-"`
}

// VisibleTo tells whether a caller of the entry's tenant may be shown it.
func (e Entry) VisibleTo(caller Scope) bool {
	return e.Status == Active && e.Scope.admits(caller)
}

// MarshalJSON writes the entry with the unknown fields that it was read with.
func (e Entry) MarshalJSON() ([]byte, error) {
	return json.Marshal(encode(reflect.ValueOf(e)))
}

// UnmarshalJSON reads one entry. An error names the field that is wrong.
func (e *Entry) UnmarshalJSON(text []byte) error {
	object, err := parseVersioned(text)
	if err != nil {
		return err
	}
	*e = Entry{}
	return read(object, e, &e.ID)
}

func (e Entry) line(options Options) string {
	text := e.Text
	if options.ErrorsByClass && e.Symptom != nil && e.Symptom.Line != nil {
		_, standing, _ := strings.Cut(text, `" → `+e.Advice)
		text = fmt.Sprintf("Fix: %s fails with [%s] → %s%s", e.Subject, e.Symptom.Class, e.Advice, standing)
	}
	if options.Project != "" && e.Scope.Project != options.Project {
		text += " [from project " + e.Scope.Project + "]"
	}
	return Inert(text) + "\n"
}

// briefing is the record of the active entries that fit in room bytes, or empty.
func briefing(entries []Entry, options Options, room int) string {
	const header, footer = "--- RECORD 1: this project ---\n", "--- END RECORD 1 ---\n"
	lines := ""
	for _, entry := range entries {
		if line := entry.line(options); entry.Status == Active && len(header+lines+line+footer) <= room {
			lines += line
		}
	}
	if lines == "" {
		return ""
	}
	return header + lines + footer
}
