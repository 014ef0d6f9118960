//go:build cgo

package window

import (
	"errors"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	mappingsVariable = "SDL_GAMECONTROLLERCONFIG"
	maxMappingsSize  = 4 << 20 // bytes; the public database has less than 1 MiB
	// GLFW takes nothing longer.
	maxMappingLine = 1023
	maxPadName     = 127
)

// A GUID is 32 hexadecimal digits, in fours: the bus, a checksum, the vendor, zeros, the product, zeros, the firmware and the driver.
const (
	checksumStart, checksumEnd = 4, 8
	modelEnd                   = 24
	oldWindowsSuffix           = "504944564944" // "PIDVID" ends a GUID of an older form, which has no checksum
)

var (
	mappingForm = regexp.MustCompile(`^([0-9a-fA-F]{32}),([^,\x00]*),([^\x00]*:[^\x00]*)$`)
	// sdlOnly matches the lines that name a driver of SDL's in place of a GUID.
	sdlOnly = regexp.MustCompile(`^(xinput|hidapi|default),`)
)

// padMappings adds to GLFW's own list of gamepads, which ends at its release, and in which only the whole GUID matches.
type padMappings struct {
	lines   []string
	install func(lines string) bool
	logged  map[string]bool // the GUIDs that have been reported as unmapped
	stale   bool            // a joystick may have been plugged in
}

// joystick is what padMappings needs of a glfw.Joystick. Tests put a fake in its place.
type joystick interface {
	GetGUID() string
	GetName() string
	IsGamepad() bool
}

// load takes the game's mappings, and after them the player's, which therefore win. A mistake in the player's is only logged.
func (m *padMappings) load(games string) error {
	lines, err := parseMappings(games)
	if err != nil {
		return fmt.Errorf("window: Config.GamepadMappings: %w", err)
	}
	players, err := parseMappings(os.Getenv(mappingsVariable))
	if err != nil {
		log.Printf("window: %s: %v", mappingsVariable, err)
	}
	m.lines = append(lines, players...)
	return nil
}

// parseMappings returns the good lines, in the form that GLFW matches, and an error for the first bad one.
// GLFW would skip that in silence, or have the binding panic at a later call.
func parseMappings(text string) (lines []string, firstErr error) {
	if len(text) > maxMappingsSize {
		return nil, fmt.Errorf("its %d bytes pass the limit of %d", len(text), maxMappingsSize)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' || sdlOnly.MatchString(line) {
			continue
		}
		mapping, err := parseMapping(line)
		if err == nil {
			lines = append(lines, mapping)
		} else if firstErr == nil {
			firstErr = fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	return lines, firstErr
}

func parseMapping(line string) (string, error) {
	parts := mappingForm.FindStringSubmatch(line)
	switch {
	case strings.Contains(line, "\r"):
		return "", errors.New("the lines end with CR alone; save the file with LF or CRLF")
	case parts == nil:
		return "", fmt.Errorf("%.40q is not a mapping, which has a GUID of 32 digits, a name and controls such as a:b0, between commas", line)
	case len(line) > maxMappingLine || len(parts[2]) > maxPadName:
		return "", fmt.Errorf("a mapping has at most %d bytes, of which its name has %d", maxMappingLine, maxPadName)
	}
	guid := strings.ToLower(parts[1])
	if !strings.HasSuffix(guid, oldWindowsSuffix) {
		// SDL and Steam write a checksum of the pad's name where GLFW has zeros.
		guid = guid[:checksumStart] + "0000" + guid[checksumEnd:]
	}
	return guid + line[len(guid):], nil
}

// start gives the mappings to GLFW, which must be running.
func (m *padMappings) start() {
	m.install = glfw.UpdateGamepadMappings
	m.install(strings.Join(m.lines, "\n"))
	m.stale = true
	glfw.SetJoystickCallback(func(glfw.Joystick, glfw.PeripheralEvent) { m.stale = true })
}

func (m *padMappings) poll() {
	if !m.stale {
		return
	}
	m.stale = false
	for id := glfw.Joystick1; id <= glfw.JoystickLast; id++ {
		if id.Present() {
			m.adopt(id)
		}
	}
}

// adopt gives a joystick that has no mapping that of the same model with other firmware, or else says once what to do.
func (m *padMappings) adopt(j joystick) {
	guid := j.GetGUID()
	if j.IsGamepad() || m.logged[guid] || len(guid) < modelEnd {
		return
	}
	for _, line := range m.lines {
		if strings.HasPrefix(line, guid[:modelEnd]) {
			m.install(guid + line[len(guid):]) // GLFW skips one that is for another platform.
		}
	}
	if j.IsGamepad() {
		return
	}
	if m.logged == nil {
		m.logged = map[string]bool{}
	}
	m.logged[guid] = true
	log.Printf("window: the joystick %q (GUID %s) has no gamepad mapping, and is ignored; to use it, put its line from "+
		"https://github.com/mdqinc/SDL_GameControllerDB in the environment variable %s, or in the game's Config.GamepadMappings",
		j.GetName(), guid, mappingsVariable)
}
