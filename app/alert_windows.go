package app

import "golang.org/x/sys/windows"

// alert shows a message box and waits for it, unless a console, a pipe or a file has had the message already.
func alert(title, text string) {
	if kind, _ := windows.GetFileType(windows.Stderr); kind != windows.FILE_TYPE_UNKNOWN {
		return
	}
	wideTitle, _ := windows.UTF16PtrFromString(title) // A text with a NUL gives nil, which Windows accepts.
	wideText, _ := windows.UTF16PtrFromString(text)
	_, _ = windows.MessageBox(0, wideText, wideTitle, windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
}
