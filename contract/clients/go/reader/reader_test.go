// Holds the reader to the contract's fixtures.

package reader_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"seasoned.invalid/seasoned/reader"
)

const contract = "../../../"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parsed[T any](text []byte) (value T) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(&value)
	return must(value, err)
}

func fixture(name string) []byte {
	return must(os.ReadFile(contract + "fixtures/" + name))
}

func cases[T any](t *testing.T, name string) []T {
	found := parsed[struct{ Cases []T }](fixture(name)).Cases
	if len(found) == 0 {
		t.Fatalf("%s has no case", name)
	}
	return found
}

func exported() []reader.Record {
	return must(reader.Load(bytes.NewReader(fixture("records.jsonl"))))
}

func oneLine(name string) string {
	return string(must(json.Marshal(json.RawMessage(fixture(name))))) + "\n"
}

func TestTheEmbeddedTableIsTheContracts(t *testing.T) {
	if !bytes.Equal(must(os.ReadFile("lookalikes.json")), must(os.ReadFile(contract+"lookalikes.json"))) {
		t.Fatal("copy contract/lookalikes.json into this folder")
	}
}

type blockCase struct {
	Name    string
	Block   string
	Entries []string
	Options struct {
		MaxRecords    int   `json:"max_records"`
		MaxBytes      int   `json:"max_bytes"`
		Verbose       bool  `json:"verbose"`
		ErrorsByClass bool  `json:"errors_by_class"`
		ModelWritten  *bool `json:"model_written"`
	}
	Matches []struct {
		RunID                                string `json:"run_id"`
		Words, Meaning, Recency, Environment *float64
		Fixes                                []int
		With                                 map[string]any
	}
}

func TestEveryBlockHasTheSameBytes(t *testing.T) {
	records := exported()
	briefings := parsed[struct{ Briefings []blockCase }](fixture("blocks.json")).Briefings
	for _, c := range append(cases[blockCase](t, "blocks.json"), briefings...) {
		t.Run(c.Name, func(t *testing.T) {
			var entries []reader.Entry
			for _, name := range c.Entries {
				entries = append(entries, parsed[reader.Entry](fixture("entry/valid/"+name+".json")))
			}
			var matches []reader.Match
			for _, m := range c.Matches {
				at := slices.IndexFunc(records, func(r reader.Record) bool { return r.RunID == m.RunID })
				fields := parsed[map[string]any](must(json.Marshal(records[at])))
				maps.Copy(fields, m.With)
				match := reader.Match{
					Record: parsed[reader.Record](must(json.Marshal(fields))),
					Hint:   m.Words == nil, Fixes: m.Fixes,
					Meaning: m.Meaning, Recency: m.Recency, Environment: m.Environment,
				}
				if m.Words != nil {
					match.Words = *m.Words
				}
				matches = append(matches, match)
			}
			o := c.Options
			block := reader.Render(matches, reader.Options{
				MaxRecords: o.MaxRecords, MaxBytes: o.MaxBytes, Verbose: o.Verbose, ErrorsByClass: o.ErrorsByClass,
				HideModelWritten: o.ModelWritten != nil && !*o.ModelWritten, Briefing: entries, Project: "billing",
				WholeTasks: true,
			})
			if block.Text != c.Block {
				t.Errorf("got\n%s\nwant\n%s", block.Text, c.Block)
			}
		})
	}
}

func TestEveryInertTextHasTheSameBytes(t *testing.T) {
	for _, c := range cases[struct{ Input, Output string }](t, "inert.json") {
		if got := reader.Inert(c.Input); got != c.Output {
			t.Errorf("%q gave %q, want %q", c.Input, got, c.Output)
		}
	}
}

func TestEveryIDIsDerived(t *testing.T) {
	for _, c := range cases[map[string]string](t, "ids.json") {
		digest := hex.EncodeToString(reader.RunDigest(c["project"], c["run_id"]))
		id := reader.ID(c["tenant"], c["project"], c["run_id"])
		if digest != c["run_digest"] || id != c["id"] || reader.ShortID(id) != c["short_id"] {
			t.Errorf("got %s and %s, want %v", digest, id, c)
		}
	}
}

func TestValidRecordsAreAcceptedAndInvalidOnesRefused(t *testing.T) {
	for folder, valid := range map[string]bool{"valid": true, "invalid": false} {
		for _, file := range must(os.ReadDir(contract + "fixtures/record/" + folder)) {
			records, err := reader.Load(strings.NewReader(oneLine(filepath.Join("record", folder, file.Name()))))
			if (err == nil) != valid || (len(records) == 1) != valid {
				t.Errorf("%s/%s: %d records, %v", folder, file.Name(), len(records), err)
			}
		}
	}
}

func TestEntriesAreLoadedFromAnExportAndInvalidOnesRefused(t *testing.T) {
	entries := must(reader.LoadEntries(bytes.NewReader(fixture("records.jsonl"))))
	lines := bytes.Count(fixture("records.jsonl"), []byte("\n"))
	if len(entries) == 0 || len(entries)+len(exported()) != lines {
		t.Errorf("%d entries and %d lessons in %d lines", len(entries), len(exported()), lines)
	}
	for _, file := range must(os.ReadDir(contract + "fixtures/entry/invalid")) {
		if json.Unmarshal(fixture("entry/invalid/"+file.Name()), new(reader.Entry)) == nil {
			t.Errorf("%s was accepted", file.Name())
		}
	}
}

func TestUnknownFieldsAtAnyDepthSurviveAnEdit(t *testing.T) {
	var extend func(value any)
	extend = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				extend(item)
			}
		case map[string]any:
			for name, field := range value {
				if name != "preconditions" {
					extend(field)
				}
			}
			value["Text"], value["Task"] = json.Number("18446744073709551617"), []any{nil, "<later>"}
		}
	}
	for _, line := range bytes.Split(bytes.TrimSpace(fixture("records.jsonl")), []byte("\n")) {
		want := parsed[map[string]any](line)
		if want["task"] == nil {
			continue
		}
		extend(want)
		record := parsed[reader.Record](must(json.Marshal(want)))
		record.Status, want["status"] = "retired", "retired"
		if got := parsed[map[string]any](must(json.Marshal(record))); !reflect.DeepEqual(got, want) {
			t.Errorf("got\n%v\nwant\n%v", got, want)
		}
	}
}

func TestLinesOfOtherKindsArePassedOver(t *testing.T) {
	others := `{"version":1,"id":"00000000000000aa","kind":"preference","text":"Editor is Helix"}` + "\n"
	records := must(reader.Load(strings.NewReader(others + oneLine("record/valid/validated.json") + others)))
	if len(records) != 1 || records[0].Status != reader.Validated {
		t.Errorf("got %v", records)
	}
}

func TestAnErrorNamesTheLineAndTheCause(t *testing.T) {
	good := oneLine("record/valid/validated.json")
	for line, want := range map[string]string{
		`{"version":2,"kind":"lesson"}`:                    "line 2: version 2 is not known",
		oneLine("record/invalid/fix-without-symptom.json"): "line 2: /fixes/0/symptom: expected an object",
		strings.Replace(good, `"task":`, `"tusk":`, 1):     "line 2: /task: expected a string",
		good[:40]:                      "line 2: not JSON",
		strings.TrimSpace(good) + good: "line 2: not one JSON object",
		"\"caf\xe9\"":                  "line 2: not UTF-8",
	} {
		_, err := reader.Load(strings.NewReader(good + line))
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		if version := new(reader.VersionError); errors.As(err, &version) != strings.Contains(want, "version") {
			t.Errorf("%v has the wrong type", err)
		}
	}
}

func TestAnExportReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := string(fixture("records.jsonl"))
	wide := func(order binary.ByteOrder) string {
		return string(must(binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+clean)))))
	}
	for name, saved := range map[string]string{
		"a mark":          "\ufeff" + clean,
		"CRLF and blanks": strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"no last newline": strings.TrimSpace(clean),
		"UTF-16LE":        wide(binary.LittleEndian),
		"UTF-16BE":        wide(binary.BigEndian),
	} {
		if got, err := reader.Load(strings.NewReader(saved)); !reflect.DeepEqual(got, exported()) {
			t.Errorf("%s reads differently: %v", name, err)
		}
	}
}

func TestARecordIsVisibleOnlyInItsScope(t *testing.T) {
	own := reader.Scope{Project: "billing", User: "u1"}
	record := reader.Record{Status: reader.Validated, Scope: own}
	if !record.VisibleTo(reader.Scope{Project: "billing", Team: "core", User: "u1"}) {
		t.Error("its user cannot see it")
	}
	for _, other := range []reader.Scope{{Project: "billing"}, {Project: "billing", User: "u2"}, {Project: "web", User: "u1"}} {
		if record.VisibleTo(other) {
			t.Errorf("%v can see it", other)
		}
	}
	if record.Status = "draft"; record.VisibleTo(own) {
		t.Error("a draft is visible")
	}
}

func TestTheDeliveryNamesOnlyWhatWasShown(t *testing.T) {
	var matches []reader.Match
	var shown []string
	for _, record := range exported() {
		matches = append(matches, reader.Match{Record: record})
		if record.Status == reader.Validated {
			shown = append(shown, record.ID)
		}
	}
	if got := reader.Render(matches, reader.Options{MaxRecords: 2}).Delivery(); got != "d1.shown."+shown[0]+"."+shown[1] {
		t.Errorf("got %s", got)
	}
}

func TestAnEmptyLineOrSourceIsNotAnAbsentOne(t *testing.T) {
	record := parsed[reader.Record](fixture("record/valid/validated.json"))
	record.RunID, record.Source, record.Fixes[0].Symptom.Line = "ci-7", new(string), new(string)
	text := reader.Render([]reader.Match{{Record: record}}, reader.Options{Verbose: true}).Text
	if !strings.Contains(text, `fails with ""`) || strings.Contains(text, "Source:") {
		t.Errorf("got\n%s", text)
	}
}
