// Does the parts of a desktop's job that xdotool cannot do without a window manager:
//   desktop dpi 192
//   desktop minimise|restore|close WINDOW
//   desktop centre WINDOW    prints the colour on screen there
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
	Display *display = XOpenDisplay(NULL);
	if (!display || argc != 3) {
		return 1;
	}
	Window window = strtoul(argv[2], NULL, 10);
	if (strcmp(argv[1], "dpi") == 0) {
		char text[64];
		int length = snprintf(text, sizeof text, "Xft.dpi: %.8s\n", argv[2]);
		XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace, (unsigned char *)text, length);
	} else if (strcmp(argv[1], "close") == 0) {
		XEvent event = {.xclient = {.type = ClientMessage, .window = window, .format = 32}};
		event.xclient.message_type = XInternAtom(display, "WM_PROTOCOLS", False);
		event.xclient.data.l[0] = XInternAtom(display, "WM_DELETE_WINDOW", False);
		XSendEvent(display, window, False, NoEventMask, &event);
	} else if (strcmp(argv[1], "centre") == 0) {
		XWindowAttributes size;
		XGetWindowAttributes(display, window, &size);
		XImage *image = XGetImage(display, window, size.width / 2, size.height / 2, 1, 1, AllPlanes, ZPixmap);
		printf("%06lx\n", XGetPixel(image, 0, 0) & 0xFFFFFF);
	} else {
		Atom property = XInternAtom(display, "WM_STATE", False);
		long state[] = {strcmp(argv[1], "minimise") == 0 ? IconicState : NormalState, None};
		XChangeProperty(display, window, property, property, 32, PropModeReplace, (unsigned char *)state, 2);
	}
	return XCloseDisplay(display);
}
