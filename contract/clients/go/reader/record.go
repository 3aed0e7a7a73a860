// Package reader loads Seasoned's exported lessons and playbook entries, and shows
// them to a model as Seasoned does.
//
// It follows version 1 of the contract, shares no code with Seasoned, and needs no server.
// Which records match a task, and in what order, is up to the caller.
package reader

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"time"
)

// Version is the major version of the contract that this package reads.
const Version = 1

// Validated is the only status of a record that is ever shown to a model.
const Validated = "validated"

// Unknown holds the fields of an object that this package does not know, to write them back.
type Unknown map[string]any

// Record is a lesson, as record.v1.json describes it.
type Record struct {
	Version       uint64              `json:"version"`
	ID            string              `json:"id"`
	Status        string              `json:"status" oneof:"validated quarantined draft retired revoked"`
	Scope         Scope               `json:"scope"`
	Task          string              `json:"task"`
	Intent        *string             `json:"intent,omitempty"`
	TaskID        string              `json:"task_id,omitempty"`
	RunID         string              `json:"run_id,omitempty"`
	Source        *string             `json:"source,omitempty"`
	Basis         string              `json:"basis" oneof:"checked asserted imported approved"`
	OriginalBasis string              `json:"original_basis,omitempty" oneof:"checked asserted imported approved"`
	Checks        []Check             `json:"checks"`
	Preconditions map[string][]string `json:"preconditions,omitempty"`
	Steps         []Step              `json:"steps"`
	Fixes         []Fix               `json:"fixes"`
	ModelWritten  *ModelWritten       `json:"model_written,omitempty"`
	Strength      string              `json:"strength" oneof:"looked worked fixed red_to_green"`
	Evidence      Evidence            `json:"evidence"`
	Occurrences   uint64              `json:"occurrences"`
	CreatedAt     time.Time           `json:"created_at"`
	UpdatedAt     time.Time           `json:"updated_at"`
	VerifiedAt    *time.Time          `json:"verified_at,omitempty"`
	Unknown       Unknown             `json:"-"`
}

// Scope says whose lesson it is.
type Scope struct {
	Project string  `json:"project"`
	Team    string  `json:"team,omitempty"`
	Agent   string  `json:"agent,omitempty"`
	User    string  `json:"user,omitempty"`
	Unknown Unknown `json:"-"`
}

// Check is one check of the run behind a record. Passed is nil if it gave no verdict.
type Check struct {
	Name    string  `json:"name"`
	Passed  *bool   `json:"passed,omitempty"`
	Unknown Unknown `json:"-"`
}

// Step is something that an agent did.
type Step struct {
	Kind    string  `json:"kind" oneof:"command edit call"`
	Tool    string  `json:"tool"`
	Text    string  `json:"text"`
	Unknown Unknown `json:"-"`
}

// Fix is a failure, and what is known of its remedy.
type Fix struct {
	Kind     string  `json:"kind" oneof:"steps changed substitute retry pitfall"`
	Action   Step    `json:"action"`
	Symptom  Symptom `json:"symptom"`
	Remedy   []Step  `json:"remedy,omitempty"`
	DeadEnds []Step  `json:"dead_ends,omitempty"`
	Unknown  Unknown `json:"-"`
}

// Symptom is how an action failed.
type Symptom struct {
	Class  string   `json:"class"`
	Line   *string  `json:"line,omitempty"`
	Values []string `json:"values,omitempty"`
	// Key identifies the error, where Line leaves out too much to do so.
	Key     string  `json:"key,omitempty"`
	Unknown Unknown `json:"-"`
}

// ModelWritten is a model's explanation, which no check verified.
type ModelWritten struct {
	Model   string  `json:"model"`
	Text    string  `json:"text"`
	Unknown Unknown `json:"-"`
}

// Evidence counts the runs for and against a lesson.
type Evidence struct {
	Supports       uint64  `json:"supports"`
	Contradictions uint64  `json:"contradictions"`
	Streak         uint64  `json:"streak"`
	Unknown        Unknown `json:"-"`
}

// Confidence is between 0 and 1. A lesson's first verification is its first support.
func (r Record) Confidence() float64 {
	supports := float64(r.Evidence.Supports)
	return (supports + 1) / (supports + float64(r.Evidence.Contradictions) + 2)
}

// VisibleTo tells whether a caller of the record's tenant may be shown it.
func (r Record) VisibleTo(caller Scope) bool {
	return r.Status == Validated && r.Scope.admits(caller)
}

func (s Scope) admits(caller Scope) bool {
	fits := func(owner, name string) bool { return owner == "" || owner == name }
	return s.Project == caller.Project &&
		fits(s.Team, caller.Team) && fits(s.Agent, caller.Agent) && fits(s.User, caller.User)
}

// VersionError refuses a record of a major version that this package does not know.
type VersionError struct{ Version string }

func (e *VersionError) Error() string {
	return fmt.Sprintf("version %s is not known: this reader takes version %d", e.Version, Version)
}

// MarshalJSON writes the record with the unknown fields that it was read with.
func (r Record) MarshalJSON() ([]byte, error) {
	return json.Marshal(encode(reflect.ValueOf(r)))
}

// UnmarshalJSON reads one record. An error names the field that is wrong.
func (r *Record) UnmarshalJSON(text []byte) error {
	object, err := parseVersioned(text)
	if err != nil {
		return err
	}
	*r = Record{}
	return read(object, r, &r.ID)
}

var wholeID = regexp.MustCompile(`^[0-9a-f]{16}$`)

// read fills the struct that into points at, and checks its id.
func read(object map[string]any, into any, id *string) error {
	if err := decode(object, reflect.ValueOf(into).Elem(), ""); err != nil {
		return err
	}
	if !wholeID.MatchString(*id) {
		return wrong("/id", "16 hexadecimal digits")
	}
	return nil
}
