//go:build cgo

package window

import (
	"errors"
	"log"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

const (
	padGUID    = "050000005e040000130b000022050000"
	padMapping = ",Xbox Series X,a:b0,b:b1,platform:Linux,"
)

// fakePad is a gamepad once a mapping has its whole GUID, as in GLFW.
type fakePad struct {
	guid      string
	installed *string
}

func (p fakePad) GetGUID() string { return p.guid }
func (p fakePad) GetName() string { return "Some pad" }
func (p fakePad) IsGamepad() bool { return strings.HasPrefix(*p.installed, p.guid) }

func captureLog(t *testing.T) *strings.Builder {
	var logged strings.Builder
	output := log.Writer()
	log.SetOutput(&logged)
	t.Cleanup(func() { log.SetOutput(output) })
	return &logged
}

func TestThePlayersMappingsFollowTheGamesAndLoseTheirChecksums(t *testing.T) {
	logged := captureLog(t)
	t.Setenv(mappingsVariable, "nonsense\n0500509D5E040000130B000022050000,Steam's,a:b1,")
	const old = "5e048e02000000000000504944564944,Old,a:b0,"
	var m padMappings
	expect.NoError(t, m.load("\ufeff# Linux\r\n\r\n "+padGUID+padMapping+"\r\nxinput,XInput,a:b0,\r\n"+old))
	expect.Equal(t, m.lines, []string{padGUID + padMapping, old, padGUID + ",Steam's,a:b1,"})
	expect.Mentions(t, logged.String(), "SDL_GAMECONTROLLERCONFIG: line 1", "nonsense")
}

func TestBadMappingsStopOpen(t *testing.T) {
	for text, want := range map[string]string{
		"gamecontrollerdb.txt":                              `line 1: "gamecontrollerdb.txt" is not a mapping`,
		"#\n" + padGUID[1:] + padMapping:                    "line 2",
		padGUID + padMapping + "\r" + padGUID + padMapping:  "CR alone",
		padGUID + "," + strings.Repeat("n", 128) + ",a:b0,": "127",
		padGUID + padMapping + strings.Repeat("x:b2,", 200): "1023",
		strings.Repeat("#", maxMappingsSize+1):              "limit of 4194304",
	} {
		_, err := Open(Config{GamepadMappings: text})
		expect.Error(t, err, "GamepadMappings", want)
	}
}

func TestAPadWithOtherFirmwareIsMappedAndAnUnknownOneLoggedOnce(t *testing.T) {
	logged := captureLog(t)
	installed := ""
	m := padMappings{lines: []string{padGUID + padMapping}, install: func(line string) bool {
		installed = line
		return true
	}}
	newer := padGUID[:24] + "23050000"
	m.adopt(fakePad{newer, &installed})
	expect.Equal(t, installed, newer+padMapping)
	expect.Equal(t, logged.String(), "")

	overUSB := "03" + padGUID[2:]
	m.adopt(fakePad{overUSB, &installed})
	m.adopt(fakePad{overUSB, &installed})
	expect.Equal(t, strings.Count(logged.String(), "\n"), 1)
	expect.Mentions(t, logged.String(), "Some pad", overUSB, "SDL_GAMECONTROLLERCONFIG", "Config.GamepadMappings")
}

func TestOnlyLinuxIsToldOfDebianAndXvfb(t *testing.T) {
	for _, system := range []string{"linux", "windows", "darwin"} {
		cause := errors.New("the cause")
		for hint, err := range map[string]error{"Debian": noOpenGL(system, cause), "xvfb": noDisplay(system, cause)} {
			expect.Error(t, err, "the cause")
			expect.Equal(t, strings.Contains(err.Error(), hint), system == "linux")
		}
	}
}
