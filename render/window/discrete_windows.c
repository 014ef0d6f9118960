//go:build cgo

// A laptop with two graphics cards gives a program the faster only if its executable exports these.
// GLFW has them too, but behind a build flag that the Go binding does not set.
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
