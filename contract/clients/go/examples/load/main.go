// Load reads `seasoned export` on standard input, and prints a block of its entries and first lessons.
// The block has whole tasks, so it is for the store's owner to read.
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"

	"seasoned.invalid/seasoned/reader"
)

func main() {
	export, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	entries, err := reader.LoadEntries(bytes.NewReader(export))
	if err != nil {
		log.Fatal(err)
	}
	records, err := reader.Load(bytes.NewReader(export))
	if err != nil {
		log.Fatal(err)
	}
	var matches []reader.Match
	for _, record := range records {
		matches = append(matches, reader.Match{Record: record, Words: 1})
	}
	fmt.Println(reader.Render(matches, reader.Options{Briefing: entries, WholeTasks: true}).Text)
}
