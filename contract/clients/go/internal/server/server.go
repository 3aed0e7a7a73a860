// Package server runs a real `seasoned serve` on loopback, for the demo and the tests.
package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Command runs the program in SEASONED_BIN, or else on PATH, on a store in folder.
// The user's own settings are kept from it.
func Command(folder string, arguments ...string) *exec.Cmd {
	arguments = append([]string{"--db", filepath.Join(folder, "lessons.db")}, arguments...)
	command := exec.Command(cmp.Or(os.Getenv("SEASONED_BIN"), "seasoned"), arguments...)
	command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "SEASONED_") })
	return command
}

// Start serves the store in folder on a free port.
func Start(folder string, options ...string) (url string, stop func(), err error) {
	command := Command(folder, append([]string{"serve", "--listen", "127.0.0.1:0", "--json"}, options...)...)
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := command.Start(); err != nil {
		return "", nil, fmt.Errorf("install seasoned, or name it in SEASONED_BIN: %w", err)
	}
	stop = func() {
		command.Process.Kill()
		command.Wait()
	}
	var started struct{ URL string }
	if err := json.NewDecoder(output).Decode(&started); err != nil {
		stop()
		return "", nil, fmt.Errorf("seasoned serve did not start: %s", &stderr)
	}
	return started.URL, stop, nil
}
