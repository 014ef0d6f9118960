package facade_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

// fromLeftHanded converts Euler degrees from the C++ API or Unity to Facet's Euler angles.
func fromLeftHanded(x, y, z float32) mgl32.Vec3 {
	return mgl32.Vec3{mgl32.DegToRad(-x), mgl32.DegToRad(-y), mgl32.DegToRad(z)}
}

// In a left-handed engine these degrees give the look direction (0.75, -0.50, 0.43) and the up direction (0.24, 0.81, 0.53).
// Facet gives the same with Z negated.
func ExampleTransform_SetEulerAngles() {
	scene := facade.NewScene()
	transform := scene.NewGameObject("Camera").GetTransform()
	transform.SetEulerAngles(fromLeftHanded(30, 60, 20))
	fmt.Printf("%.2f %.2f\n", transform.GetLook(), transform.GetUp())
	// Output: [0.75 -0.50 -0.43] [0.24 0.81 -0.53]
}

func ExampleCamera_SetLayerMask() {
	camera := facade.NewCamera()
	const cullingMask uint32 = 1 << 5 // In the C++ API this hides layer 5.
	camera.SetLayerMask(^cullingMask)
	fmt.Printf("%x\n", camera.GetLayerMask())
	// Output: ffffffdf
}
