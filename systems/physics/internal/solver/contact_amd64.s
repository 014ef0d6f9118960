#include "go_asm.h"
#include "textflag.h"

// These kernels do what contact_scalar.go does, for all lanes. A branch there is a mask here.
//
// SI has the batch, DI the bodies and BX a point. The spins stay in Y10 to Y12 for the first body and Y13 to Y15 for the second.
// The macros clobber Y0 and Y1.

#define VELOCITY_A (widePair_a+wideMotion_velocity)
#define VELOCITY_B (widePair_b+wideMotion_velocity)
#define SPIN_A (widePair_a+wideMotion_spin)
#define SPIN_B (widePair_b+wideMotion_spin)
#define POSITION_A (widePair_a+wideMotion_deltaPosition)
#define POSITION_B (widePair_b+wideMotion_deltaPosition)
#define ROTATION_A (widePair_a+wideMotion_deltaRotation)
#define ROTATION_B (widePair_b+wideMotion_deltaRotation)

#define LOAD_SPINS \
	VMOVUPS (SPIN_A+0)(DI), Y10  \
	VMOVUPS (SPIN_A+32)(DI), Y11 \
	VMOVUPS (SPIN_A+64)(DI), Y12 \
	VMOVUPS (SPIN_B+0)(DI), Y13  \
	VMOVUPS (SPIN_B+32)(DI), Y14 \
	VMOVUPS (SPIN_B+64)(DI), Y15

#define STORE_SPINS \
	VMOVUPS Y10, (SPIN_A+0)(DI)  \
	VMOVUPS Y11, (SPIN_A+32)(DI) \
	VMOVUPS Y12, (SPIN_A+64)(DI) \
	VMOVUPS Y13, (SPIN_B+0)(DI)  \
	VMOVUPS Y14, (SPIN_B+32)(DI) \
	VMOVUPS Y15, (SPIN_B+64)(DI)

// DOT leaves in Y0 the dot product of a wideVec in memory and one in registers.
#define DOT(at, base, x, y, z) \
	VMULPS (at+0)(base), x, Y0  \
	VMULPS (at+32)(base), y, Y1 \
	VADDPS Y1, Y0, Y0           \
	VMULPS (at+64)(base), z, Y1 \
	VADDPS Y1, Y0, Y0

// DOT_ROTATION is DOT of one of a point's arms and a body's rotation.
#define DOT_ROTATION(arm, rotation) \
	VMOVUPS (arm+0)(BX), Y0           \
	VMULPS  (rotation+0)(DI), Y0, Y0  \
	VMOVUPS (arm+32)(BX), Y1          \
	VMULPS  (rotation+32)(DI), Y1, Y1 \
	VADDPS  Y1, Y0, Y0                \
	VMOVUPS (arm+64)(BX), Y1          \
	VMULPS  (rotation+64)(DI), Y1, Y1 \
	VADDPS  Y1, Y0, Y0

// ALONG gives how far the second body's vector is ahead of the first's along one of the batch's axes.
#define ALONG_PART(axis, a, b, out) \
	VMOVUPS (b)(DI), out      \
	VSUBPS  (a)(DI), out, out \
	VMULPS  (axis)(SI), out, out

#define ALONG(axis, a, b, out) \
	ALONG_PART(axis+0, a+0, b+0, out)   \
	ALONG_PART(axis+32, a+32, b+32, Y0) \
	VADDPS Y0, out, out                 \
	ALONG_PART(axis+64, a+64, b+64, Y0) \
	VADDPS Y0, out, out

// ADD_SPINS adds to a speed what the spins do along an angularRow.
#define ADD_SPINS(row, base, speed) \
	DOT(row+angularRow_armB, base, Y13, Y14, Y15) \
	VADDPS Y0, speed, speed                       \
	DOT(row+angularRow_armA, base, Y10, Y11, Y12) \
	VSUBPS Y0, speed, speed

#define SPIN_PART(a, b, base, impulse, spinA, spinB) \
	VMULPS (a)(base), impulse, Y0 \
	VSUBPS Y0, spinA, spinA       \
	VMULPS (b)(base), impulse, Y1 \
	VADDPS Y1, spinB, spinB

// APPLY_SPIN changes the spins by an impulse, given what a unit impulse does to each.
#define APPLY_SPIN(a, b, base, impulse) \
	SPIN_PART(a+0, b+0, base, impulse, Y10, Y13)   \
	SPIN_PART(a+32, b+32, base, impulse, Y11, Y14) \
	SPIN_PART(a+64, b+64, base, impulse, Y12, Y15)

#define APPLY_ROW(row, base, impulse) APPLY_SPIN(row+angularRow_angularA, row+angularRow_angularB, base, impulse)

// APPLY_LINEAR also clobbers Y2.
#define LINEAR_PART(axis, part, impulse) \
	VMULPS  (axis+part)(SI), impulse, Y0                 \
	VMULPS  (contactBatch_inverseMassA+part)(SI), Y0, Y1 \
	VMOVUPS (VELOCITY_A+part)(DI), Y2                    \
	VSUBPS  Y1, Y2, Y2                                   \
	VMOVUPS Y2, (VELOCITY_A+part)(DI)                    \
	VMULPS  (contactBatch_inverseMassB+part)(SI), Y0, Y1 \
	VADDPS  (VELOCITY_B+part)(DI), Y1, Y1                \
	VMOVUPS Y1, (VELOCITY_B+part)(DI)

#define APPLY_LINEAR(axis, impulse) \
	LINEAR_PART(axis, 0, impulse)  \
	LINEAR_PART(axis, 32, impulse) \
	LINEAR_PART(axis, 64, impulse)

#define TANGENT(i) (contactBatch_tangents+i*wideVec__size)
#define TANGENT_ARMS(i) (contactBatch_tangentArms+i*angularRow__size)
#define TANGENT_IMPULSE(i) (contactBatch_tangentImpulse+i*32)(SI)

#define APPLY_TANGENT(i, impulse) \
	APPLY_LINEAR(TANGENT(i), impulse) \
	APPLY_ROW(TANGENT_ARMS(i), SI, impulse)

// func warmStartWide(batch *contactBatch, bodies *widePair)
TEXT ·warmStartWide(SB), NOSPLIT, $0-16
	MOVQ batch+0(FP), SI
	MOVQ bodies+8(FP), DI
	LOAD_SPINS
	LEAQ   contactBatch_points(SI), BX
	MOVL   contactBatch_pointCount(SI), CX
	VXORPS Y4, Y4, Y4

point:
	VMOVUPS widePoint_normalImpulse(BX), Y3
	APPLY_ROW(widePoint_row, BX, Y3)
	VADDPS Y3, Y4, Y4
	ADDQ   $widePoint__size, BX
	DECL   CX
	JNZ    point

	APPLY_LINEAR(contactBatch_normal, Y4)
	VMOVUPS TANGENT_IMPULSE(0), Y3
	APPLY_TANGENT(0, Y3)
	VMOVUPS TANGENT_IMPULSE(1), Y3
	APPLY_TANGENT(1, Y3)
	VMOVUPS contactBatch_twistImpulse(SI), Y3
	APPLY_SPIN(contactBatch_twistA, contactBatch_twistB, SI, Y3)
	STORE_SPINS
	VZEROUPPER
	RET

// func solveNormalWide(batch *contactBatch, bodies *widePair, pass *contactPass)
//
// Y6 has the unsettled lanes, Y7 the sum of the changes, Y8 the linear speed, and Y9 how far the centres have parted.
// The stack has the lanes that take no part in this pass.
TEXT ·solveNormalWide(SB), NOSPLIT, $32-24
	MOVQ batch+0(FP), SI
	MOVQ bodies+8(FP), DI
	MOVQ pass+16(FP), DX
	LOAD_SPINS
	ALONG(contactBatch_normal, POSITION_A, POSITION_B, Y9)
	VXORPS  Y0, Y0, Y0
	VMOVUPS Y0, (SP)
	MOVQ    $const_impactPasses, R8

	// R9 has the first point, and R10 the step to the next.
	LEAQ  contactBatch_points(SI), R9
	MOVQ  $widePoint__size, R10
	CMPL  contactPass_relaxes(DX), $0
	JEQ   pass
	MOVL  contactBatch_pointCount(SI), AX
	DECQ  AX
	IMULQ R10, AX
	ADDQ  AX, R9
	NEGQ  R10

pass:
	ALONG(contactBatch_normal, VELOCITY_A, VELOCITY_B, Y8)
	VXORPS Y6, Y6, Y6
	VXORPS Y7, Y7, Y7
	MOVQ   R9, BX
	MOVL   contactBatch_pointCount(SI), CX

point:
	// Y2 gets the gap, and Y3 the lanes in which that is open.
	VADDPS widePoint_separation(BX), Y9, Y2
	DOT_ROTATION(widePoint_row+angularRow_armB, ROTATION_B)
	VADDPS Y0, Y2, Y2
	DOT_ROTATION(widePoint_row+angularRow_armA, ROTATION_A)
	VSUBPS Y0, Y2, Y2
	VXORPS Y5, Y5, Y5
	VCMPPS $0x1E, Y5, Y2, Y3

	// Y2 gets the bias, and then the speed.
	VBROADCASTSS contactPass_biasRate(DX), Y0
	VMULPS       Y0, Y2, Y0
	VBROADCASTSS contactPass_pushOutLimit(DX), Y1
	VMAXPS       Y1, Y0, Y0
	VBROADCASTSS contactPass_inverseSubstep(DX), Y1
	VMULPS       Y1, Y2, Y1
	VBLENDVPS    Y3, Y1, Y0, Y2
	VADDPS       Y8, Y2, Y2
	ADD_SPINS(widePoint_row, BX, Y2)

	// Y2 gets the impulse, and Y4 the one before. An open lane is not scaled.
	VMOVUPS      widePoint_normalImpulse(BX), Y4
	VMULPS       widePoint_normalMass(BX), Y2, Y2
	VSUBPS       Y2, Y4, Y2
	VBROADCASTSS contactPass_massScale(DX), Y0
	VMULPS       Y0, Y2, Y0
	VBLENDVPS    Y3, Y2, Y0, Y2
	VMAXPS       Y5, Y2, Y2

	// A lane keeps its impulse if it takes no part, or if it is open and idle when relaxing.
	VCMPPS       $0, Y5, Y4, Y0
	VANDPS       Y3, Y0, Y0
	VBROADCASTSS contactPass_relaxes(DX), Y1
	VANDPS       Y1, Y0, Y0
	VORPS        (SP), Y0, Y0
	VBLENDVPS    Y0, Y4, Y2, Y2
	VMOVUPS      Y2, widePoint_normalImpulse(BX)

	// Y2 gets the change.
	VSUBPS       Y4, Y2, Y2
	VSUBPS       Y2, Y5, Y0
	VMAXPS       Y2, Y0, Y0
	VBROADCASTSS contactPass_settledSpeed(DX), Y1
	VMULPS       widePoint_normalMass(BX), Y1, Y1
	VCMPPS       $0x1E, Y1, Y0, Y0
	VORPS        Y0, Y6, Y6
	VADDPS       Y2, Y7, Y7
	VMULPS       contactBatch_linearResponse(SI), Y2, Y0
	VADDPS       Y0, Y8, Y8
	APPLY_ROW(widePoint_row, BX, Y2)
	ADDQ R10, BX
	DECL CX
	JNZ  point

	APPLY_LINEAR(contactBatch_normal, Y7)
	VANDPS   contactBatch_repeats(SI), Y6, Y6
	VTESTPS  Y6, Y6
	JEQ      done
	VPCMPEQD Y5, Y6, Y6
	VMOVUPS  Y6, (SP)
	DECQ     R8
	JNZ      pass

done:
	STORE_SPINS
	VZEROUPPER
	RET

#define TANGENT_SPEED(i, out) \
	ALONG(TANGENT(i), VELOCITY_A, VELOCITY_B, out) \
	ADD_SPINS(TANGENT_ARMS(i), SI, out)

// func solveFrictionWide(batch *contactBatch, bodies *widePair)
TEXT ·solveFrictionWide(SB), NOSPLIT, $0-16
	MOVQ batch+0(FP), SI
	MOVQ bodies+8(FP), DI
	LOAD_SPINS

	// Y9 gets the sum of the normal impulses, and Y8 their leverage.
	LEAQ   contactBatch_points(SI), BX
	MOVL   contactBatch_pointCount(SI), CX
	VXORPS Y8, Y8, Y8
	VXORPS Y9, Y9, Y9

point:
	VMOVUPS widePoint_normalImpulse(BX), Y0
	VADDPS  widePoint_totalImpulse(BX), Y0, Y1
	VMOVUPS Y1, widePoint_totalImpulse(BX)
	VADDPS  Y0, Y9, Y9
	VMULPS  widePoint_radius(BX), Y0, Y0
	VADDPS  Y0, Y8, Y8
	ADDQ    $widePoint__size, BX
	DECL    CX
	JNZ     point

	// Y2 gets the twist's impulse, and then its change.
	VMULPS contactBatch_friction(SI), Y8, Y8
	VSUBPS Y10, Y13, Y2
	VSUBPS Y11, Y14, Y3
	VSUBPS Y12, Y15, Y4
	DOT(contactBatch_normal, SI, Y2, Y3, Y4)
	VMULPS  contactBatch_twistMass(SI), Y0, Y0
	VMOVUPS contactBatch_twistImpulse(SI), Y3
	VSUBPS  Y0, Y3, Y2
	VXORPS  Y0, Y0, Y0
	VSUBPS  Y8, Y0, Y0
	VMAXPS  Y0, Y2, Y2
	VMINPS  Y8, Y2, Y2
	VMOVUPS Y2, contactBatch_twistImpulse(SI)
	VSUBPS  Y3, Y2, Y2
	APPLY_SPIN(contactBatch_twistA, contactBatch_twistB, SI, Y2)

	// Y5 and Y6 get the tangents' impulses.
	TANGENT_SPEED(0, Y3)
	TANGENT_SPEED(1, Y4)
	VMOVUPS TANGENT_IMPULSE(0), Y7
	VMOVUPS TANGENT_IMPULSE(1), Y8
	VMULPS  (contactBatch_tangentMass+0)(SI), Y3, Y0
	VSUBPS  Y0, Y7, Y5
	VMULPS  contactBatch_crossMass(SI), Y4, Y0
	VSUBPS  Y0, Y5, Y5
	VMULPS  contactBatch_crossMass(SI), Y3, Y0
	VSUBPS  Y0, Y8, Y6
	VMULPS  (contactBatch_tangentMass+32)(SI), Y4, Y0
	VSUBPS  Y0, Y6, Y6

	// The lanes that slide are scaled down to the limit.
	VMULPS    contactBatch_friction(SI), Y9, Y9
	VMULPS    Y5, Y5, Y0
	VMULPS    Y6, Y6, Y1
	VADDPS    Y1, Y0, Y0
	VMULPS    Y9, Y9, Y1
	VCMPPS    $0x1E, Y1, Y0, Y3
	VSQRTPS   Y0, Y0
	VDIVPS    Y0, Y9, Y0
	VMULPS    Y0, Y5, Y1
	VBLENDVPS Y3, Y1, Y5, Y5
	VMULPS    Y0, Y6, Y1
	VBLENDVPS Y3, Y1, Y6, Y6

	VMOVUPS Y5, TANGENT_IMPULSE(0)
	VMOVUPS Y6, TANGENT_IMPULSE(1)
	VSUBPS  Y7, Y5, Y5
	VSUBPS  Y8, Y6, Y6
	APPLY_TANGENT(0, Y5)
	APPLY_TANGENT(1, Y6)
	STORE_SPINS
	VZEROUPPER
	RET
