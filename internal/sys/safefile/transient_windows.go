package safefile

import "syscall"

// errorSharingViolation is ERROR_SHARING_VIOLATION, which package syscall does not name.
const errorSharingViolation syscall.Errno = 32

// transientErrors are what Windows reports while another program, such as a virus scanner, has a file open.
var transientErrors = []error{syscall.ERROR_ACCESS_DENIED, syscall.ERROR_FILE_NOT_FOUND, errorSharingViolation}
