//go:build cgo && !android

package device

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}
static void quiet(void) { snd_lib_error_set_handler(ignore); }
*/
import "C"

// quietDriver keeps ALSA from printing several lines for each device that is not there.
func quietDriver() { C.quiet() }
