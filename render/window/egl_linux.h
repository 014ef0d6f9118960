// EGL is loaded at run time, so that a game builds without its headers and starts without its library.

typedef struct {
	void *display;
	void *context;
} facet_egl_context;

// Returns 0 if libEGL is missing or too old. Call it once, before the others.
int facet_egl_load(void);

// Makes an OpenGL 4.1 core context with no surface current on this thread. Returns 0 on failure.
int facet_egl_create(facet_egl_context *out);

void facet_egl_destroy(facet_egl_context *context);

void *facet_egl_function(const char *name);
