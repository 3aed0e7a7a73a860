// Reads what `seasoned export` printed.

package reader

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// Load reads an export's lessons, of every status, and passes over its other lines, such as facts.
// A line that is wrong fails the whole, and the error names it.
func Load(export io.Reader) ([]Record, error) {
	return load(export, func(object map[string]any) (*Record, error) {
		if object["kind"] != nil && object["task"] == nil {
			return nil, nil
		}
		var record Record
		return &record, read(object, &record, &record.ID)
	})
}

// LoadEntries reads an export's playbook entries, of every status, as Load reads its lessons.
func LoadEntries(export io.Reader) ([]Entry, error) {
	return load(export, func(object map[string]any) (*Entry, error) {
		if object["advice"] == nil {
			return nil, nil
		}
		var entry Entry
		return &entry, read(object, &entry, &entry.ID)
	})
}

// load keeps what pick makes of each line, unless that is nil.
func load[T any](export io.Reader, pick func(map[string]any) (*T, error)) ([]T, error) {
	text, err := io.ReadAll(export)
	if err != nil {
		return nil, err
	}
	var items []T
	for i, line := range bytes.Split(asUTF8(text), []byte("\n")) {
		item, err := itemOn(line, pick)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		if item != nil {
			items = append(items, *item)
		}
	}
	return items, nil
}

func itemOn[T any](line []byte, pick func(map[string]any) (*T, error)) (*T, error) {
	// Files that were joined have a byte-order mark where each began.
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	if len(line) == 0 {
		return nil, nil
	}
	if !utf8.Valid(line) {
		return nil, errors.New("not UTF-8")
	}
	object, err := parseVersioned(line)
	if err != nil {
		return nil, err
	}
	return pick(object)
}

// asUTF8 decodes UTF-16, which is what `>` writes in Windows PowerShell.
func asUTF8(text []byte) []byte {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(text, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case bytes.HasPrefix(text, []byte{0xfe, 0xff}):
		order = binary.BigEndian
	default:
		return text
	}
	units := make([]uint16, len(text)/2)
	for i := range units {
		units[i] = order.Uint16(text[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}
