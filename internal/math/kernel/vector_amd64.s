#include "textflag.h"

// Each pass takes eight objects: 0-3 in the low half of a register, 4-7 in the high half.

// LOAD fills a register (named both ways) with 16 bytes at lo and 16 at hi.
#define LOAD(lo, hi, base, x, y) \
	VMOVUPS     lo(base), x \
	VINSERTF128 $1, hi(base), y, y

#define STORE(x, y, lo, hi) \
	VMOVUPS      x, lo(DI) \
	VEXTRACTF128 $1, y, hi(DI)

// TRANSPOSE swaps the rows and columns of a 4x4 block in each half. It clobbers Y4, Y7 and Y12.
#define TRANSPOSE(a, b, c, d) \
	VUNPCKLPS b, a, Y4   \
	VUNPCKHPS b, a, Y7   \
	VUNPCKLPS d, c, Y12  \
	VUNPCKHPS d, c, d    \
	VUNPCKLPD Y12, Y4, a \
	VUNPCKHPD Y12, Y4, b \
	VUNPCKLPD d, Y7, c   \
	VUNPCKHPD d, Y7, d

// VECTORS loads eight packed vectors as their x in Y9, y in Y10 and z in Y11. It clobbers Y4 and Y7.
#define VECTORS(base) \
	LOAD(0, 48, base, X9, Y9)    \
	LOAD(16, 64, base, X10, Y10) \
	LOAD(32, 80, base, X11, Y11) \
	VSHUFPS $0x9E, Y11, Y10, Y4  \
	VSHUFPS $0x49, Y10, Y9, Y7   \
	VSHUFPS $0x8C, Y4, Y9, Y9    \
	VSHUFPS $0xD8, Y4, Y7, Y10   \
	VSHUFPS $0xCD, Y11, Y7, Y11

// func advanceVector(positions, velocities *mgl32.Vec3, n int, dt float32)
TEXT ·advanceVector(SB), NOSPLIT, $0-28
	MOVQ         positions+0(FP), DI
	MOVQ         velocities+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSS dt+24(FP), Y3

loop:
	VMULPS  (SI), Y3, Y0
	VMULPS  32(SI), Y3, Y1
	VMULPS  64(SI), Y3, Y2
	VADDPS  (DI), Y0, Y0
	VADDPS  32(DI), Y1, Y1
	VADDPS  64(DI), Y2, Y2
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	ADDQ    $96, SI
	ADDQ    $96, DI
	SUBQ    $8, CX
	JG      loop
	VZEROUPPER
	RET

// func composeVector(matrices *mgl32.Mat3x4, positions *mgl32.Vec3, rotations *mgl32.Quat, scales *mgl32.Vec3, n int)
TEXT ·composeVector(SB), NOSPLIT, $0-40
	MOVQ         matrices+0(FP), DI
	MOVQ         positions+8(FP), AX
	MOVQ         rotations+16(FP), SI
	MOVQ         scales+24(FP), BX
	MOVQ         n+32(FP), CX
	MOVL         $0x3F800000, DX
	VMOVD        DX, X15
	VBROADCASTSS X15, Y15         // 1.0

loop:
	LOAD(0, 64, SI, X0, Y0)
	LOAD(16, 80, SI, X1, Y1)
	LOAD(32, 96, SI, X2, Y2)
	LOAD(48, 112, SI, X3, Y3)
	TRANSPOSE(Y0, Y1, Y2, Y3) // w, x, y, z

	// The names are those of Compose.
	VADDPS Y1, Y1, Y4  // x2
	VADDPS Y2, Y2, Y5  // y2
	VADDPS Y3, Y3, Y6  // z2
	VMULPS Y4, Y1, Y7  // xx
	VMULPS Y5, Y2, Y8  // yy
	VMULPS Y6, Y3, Y9  // zz
	VMULPS Y5, Y1, Y10 // xy
	VMULPS Y6, Y1, Y11 // xz
	VMULPS Y6, Y2, Y12 // yz
	VMULPS Y4, Y0, Y4  // wx
	VMULPS Y5, Y0, Y5  // wy
	VMULPS Y6, Y0, Y6  // wz

	VADDPS Y9, Y8, Y0
	VSUBPS Y0, Y15, Y0   // m[0]
	VADDPS Y6, Y10, Y1   // m[1]
	VSUBPS Y5, Y11, Y2   // m[2]
	VSUBPS Y6, Y10, Y3   // m[3]
	VADDPS Y9, Y7, Y14
	VSUBPS Y14, Y15, Y14 // m[4]
	VADDPS Y5, Y11, Y6   // m[6]
	VADDPS Y4, Y12, Y5   // m[5]
	VSUBPS Y4, Y12, Y13  // m[7]
	VADDPS Y8, Y7, Y8
	VSUBPS Y8, Y15, Y8   // m[8]

	VECTORS(BX)
	VMULPS Y9, Y0, Y0
	VMULPS Y9, Y1, Y1
	VMULPS Y9, Y2, Y2
	VMULPS Y10, Y3, Y3
	VMULPS Y10, Y14, Y14
	VMULPS Y10, Y5, Y5
	VMULPS Y11, Y6, Y6
	VMULPS Y11, Y13, Y13
	VMULPS Y11, Y8, Y8

	VECTORS(AX) // m[9], m[10], m[11]

	TRANSPOSE(Y0, Y1, Y2, Y3)
	TRANSPOSE(Y14, Y5, Y6, Y13)
	TRANSPOSE(Y8, Y9, Y10, Y11)
	STORE(X0, Y0, 0, 192)
	STORE(X14, Y14, 16, 208)
	STORE(X8, Y8, 32, 224)
	STORE(X1, Y1, 48, 240)
	STORE(X5, Y5, 64, 256)
	STORE(X9, Y9, 80, 272)
	STORE(X2, Y2, 96, 288)
	STORE(X6, Y6, 112, 304)
	STORE(X10, Y10, 128, 320)
	STORE(X3, Y3, 144, 336)
	STORE(X13, Y13, 160, 352)
	STORE(X11, Y11, 176, 368)

	ADDQ $384, DI
	ADDQ $128, SI
	ADDQ $96, AX
	ADDQ $96, BX
	SUBQ $8, CX
	JG   loop
	VZEROUPPER
	RET

// PLACE copies the position at an offset from DI to the matrix at an offset from BX.
#define PLACE(position, matrix) \
	MOVQ position(DI), AX     \
	MOVL (position+8)(DI), DX \
	MOVQ AX, (matrix+36)(BX)  \
	MOVL DX, (matrix+44)(BX)

// func advanceAndPlaceVector(matrices *mgl32.Mat3x4, positions, velocities *mgl32.Vec3, n int, dt float32)
TEXT ·advanceAndPlaceVector(SB), NOSPLIT, $0-36
	MOVQ         matrices+0(FP), BX
	MOVQ         positions+8(FP), DI
	MOVQ         velocities+16(FP), SI
	MOVQ         n+24(FP), CX
	VBROADCASTSS dt+32(FP), Y3

loop:
	VMULPS  (SI), Y3, Y0
	VMULPS  32(SI), Y3, Y1
	VMULPS  64(SI), Y3, Y2
	VADDPS  (DI), Y0, Y0
	VADDPS  32(DI), Y1, Y1
	VADDPS  64(DI), Y2, Y2
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	PLACE(0, 0)
	PLACE(12, 48)
	PLACE(24, 96)
	PLACE(36, 144)
	PLACE(48, 192)
	PLACE(60, 240)
	PLACE(72, 288)
	PLACE(84, 336)
	ADDQ    $96, SI
	ADDQ    $96, DI
	ADDQ    $384, BX
	SUBQ    $8, CX
	JG      loop
	VZEROUPPER
	RET

// COLUMN sets a register to the parent's axes in X0 to X2, weighted by the column at an offset from SI.
#define COLUMN(offset, out) \
	VBROADCASTSS offset(SI), X8     \
	VBROADCASTSS (offset+4)(SI), X9 \
	VBROADCASTSS (offset+8)(SI), X10 \
	VMULPS       X8, X0, X8         \
	VMULPS       X9, X1, X9         \
	VMULPS       X10, X2, X10       \
	VADDPS       X9, X8, X8         \
	VADDPS       X10, X8, out

// Matrices are read and written as three whole registers, so that a child can take its parent's straight from the store.
// func multiplyVector(out, parent, local *mgl32.Mat3x4)
TEXT ·multiplyVector(SB), NOSPLIT, $0-24
	MOVQ     out+0(FP), DI
	MOVQ     parent+8(FP), AX
	MOVQ     local+16(FP), SI
	VMOVUPS  (AX), X0
	VMOVUPS  16(AX), X2
	VMOVUPS  32(AX), X3
	VPALIGNR $12, X0, X2, X1
	VPALIGNR $8, X2, X3, X2
	VPSRLDQ  $4, X3, X3
	COLUMN(0, X4)
	COLUMN(12, X5)
	COLUMN(24, X6)
	COLUMN(36, X7)
	VADDPS    X3, X7, X7
	VINSERTPS $0x30, X5, X4, X4
	VSHUFPS   $0x49, X6, X5, X5
	VPSLLDQ   $4, X7, X7
	VINSERTPS $0x80, X6, X7, X7
	VMOVUPS   X4, (DI)
	VMOVUPS   X5, 16(DI)
	VMOVUPS   X7, 32(DI)
	RET
