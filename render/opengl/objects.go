//go:build cgo

package opengl

// OpenGL knows each of its objects by a number, which it calls a name. The name 0 stands for no object.

// genObject returns a new name from one of OpenGL's Gen functions.
func genObject(gen func(int32, *uint32)) (name uint32) {
	gen(1, &name)
	return name
}

// deleteObject gives a name to one of OpenGL's Delete functions.
func deleteObject(remove func(int32, *uint32), name uint32) {
	if name != 0 {
		remove(1, &name)
	}
}

// countObjects counts the names that are not 0.
func countObjects(names ...uint32) (count int) {
	for _, name := range names {
		if name != 0 {
			count++
		}
	}
	return count
}
