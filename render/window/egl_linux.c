//go:build cgo

#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>

#include "egl_linux.h"

enum {
	EGL_NONE = 0x3038,
	EGL_SURFACE_TYPE = 0x3033,
	EGL_PBUFFER_BIT = 0x0001,
	EGL_RENDERABLE_TYPE = 0x3040,
	EGL_OPENGL_BIT = 0x0008,
	EGL_OPENGL_API = 0x30A2,
	EGL_CONTEXT_MAJOR_VERSION = 0x3098,
	EGL_CONTEXT_MINOR_VERSION = 0x30FB,
	EGL_CONTEXT_OPENGL_PROFILE_MASK = 0x30FD,
	EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT = 0x0001,
	EGL_PLATFORM_DEVICE_EXT = 0x313F,
	EGL_PLATFORM_SURFACELESS_MESA = 0x31DD,

	MAX_DEVICES = 16,
};

static void *(*GetProcAddress)(const char *name);
static void *(*GetPlatformDisplayEXT)(unsigned platform, void *native, const int32_t *attributes);
static unsigned (*QueryDevicesEXT)(int32_t most, void **devices, int32_t *count);
static unsigned (*Initialize)(void *display, int32_t *major, int32_t *minor);
static unsigned (*BindAPI)(unsigned api);
static unsigned (*ChooseConfig)(void *display, const int32_t *attributes, void **configs, int32_t most, int32_t *count);
static void *(*CreateContext)(void *display, void *config, void *share, const int32_t *attributes);
static unsigned (*MakeCurrent)(void *display, void *draw, void *read, void *context);
static unsigned (*DestroyContext)(void *display, void *context);
static unsigned (*ReleaseThread)(void);

#define CORE(name) (name = dlsym(library, "egl" #name))
#define EXTENSION(name) (name = GetProcAddress("egl" #name))

int facet_egl_load(void) {
	void *library = dlopen("libEGL.so.1", RTLD_NOW);
	if (!library || !CORE(GetProcAddress)) {
		return 0;
	}
	EXTENSION(QueryDevicesEXT); // optional
	return EXTENSION(GetPlatformDisplayEXT) && CORE(Initialize) && CORE(BindAPI) && CORE(ChooseConfig) &&
	       CORE(CreateContext) && CORE(MakeCurrent) && CORE(DestroyContext) && CORE(ReleaseThread);
}

// A display is never terminated: it is shared by every context of the process.
static int create_on(void *display, facet_egl_context *out) {
	static const int32_t wanted_config[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
	static const int32_t wanted_context[] = {
		EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 1,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE,
	};
	void *config;
	int32_t configs;
	if (!display || !Initialize(display, NULL, NULL) || !BindAPI(EGL_OPENGL_API) ||
	    !ChooseConfig(display, wanted_config, &config, 1, &configs) || configs < 1) {
		return 0;
	}
	out->display = display;
	out->context = CreateContext(display, config, NULL, wanted_context);
	if (out->context && !MakeCurrent(display, NULL, NULL, out->context)) {
		DestroyContext(display, out->context);
		return 0;
	}
	return out->context != NULL;
}

// Devices come first, as that is the only way to a graphics card on a machine with no display.
int facet_egl_create(facet_egl_context *out) {
	void *devices[MAX_DEVICES];
	int32_t count = 0;
	if (QueryDevicesEXT && QueryDevicesEXT(MAX_DEVICES, devices, &count)) {
		for (int32_t i = 0; i < count; i++) {
			if (create_on(GetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL), out)) {
				return 1;
			}
		}
	}
	return create_on(GetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL), out);
}

void facet_egl_destroy(facet_egl_context *context) {
	MakeCurrent(context->display, NULL, NULL, NULL);
	DestroyContext(context->display, context->context);
	ReleaseThread();
}

void *facet_egl_function(const char *name) {
	return GetProcAddress(name);
}
