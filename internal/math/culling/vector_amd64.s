#include "go_asm.h"
#include "textflag.h"

// These are orders in which VPERMILPS takes a vector's elements.
// LAST_THREE is for three numbers that end a struct, where a load from the first would pass its end.
#define YZX $0xC9
#define LAST_THREE $0xF9

// FIRST_BOX sets AX to the address of the box of the first lane in CX. SI has the boxes, and DI the indices.
#define FIRST_BOX \
	TZCNTQ CX, AX         \
	MOVL   (DI)(AX*4), AX \
	LEAQ   (AX)(AX*2), AX \
	LEAQ   (SI)(AX*8), AX

// It tests one box at a time against all planes at once, so the boxes may lie anywhere in memory.
//
// func withCornersVector(f *Frustum, boxes *Box, indices *Indices, lanes Lanes, sign float32) (found Lanes)
TEXT ·withCornersVector(SB), NOSPLIT, $0-48
	MOVQ         f+0(FP), AX
	MOVQ         boxes+8(FP), SI
	MOVQ         indices+16(FP), DI
	MOVQ         lanes+24(FP), CX
	VBROADCASTSS sign+32(FP), Y0
	VMOVUPS      Frustum_x(AX), Y7
	VMOVUPS      Frustum_y(AX), Y8
	VMOVUPS      Frustum_z(AX), Y9
	VMOVUPS      Frustum_offset(AX), Y10
	VMULPS       Frustum_absX(AX), Y0, Y11
	VMULPS       Frustum_absY(AX), Y0, Y12
	VMULPS       Frustum_absZ(AX), Y0, Y13
	VXORPS       Y14, Y14, Y14
	MOVQ         CX, R8                    // the lanes that no plane has rejected

loop:
	FIRST_BOX
	VBROADCASTSS (AX), Y0
	VBROADCASTSS 4(AX), Y1
	VBROADCASTSS 8(AX), Y2
	VBROADCASTSS 12(AX), Y3
	VBROADCASTSS 16(AX), Y4
	VBROADCASTSS 20(AX), Y5
	VMULPS       Y7, Y0, Y0
	VMULPS       Y8, Y1, Y1
	VMULPS       Y9, Y2, Y2
	VMULPS       Y11, Y3, Y3
	VMULPS       Y12, Y4, Y4
	VMULPS       Y13, Y5, Y5
	VADDPS       Y1, Y0, Y0
	VADDPS       Y2, Y0, Y0
	VADDPS       Y10, Y0, Y0       // distance
	VADDPS       Y4, Y3, Y3
	VADDPS       Y5, Y3, Y3        // radius
	VADDPS       Y3, Y0, Y0
	VCMPPS       $9, Y14, Y0, Y0   // not at least 0
	VMOVMSKPS    Y0, AX

	LEAQ    -1(CX), BX
	ANDQ    CX, BX       // the lanes after this one
	XORQ    BX, CX       // this lane
	XORQ    R8, CX
	TESTL   $0x3F, AX    // There are six planes.
	CMOVQNE CX, R8
	MOVQ    BX, CX
	TESTQ   CX, CX
	JNZ     loop

	MOVQ R8, found+40(FP)
	VZEROUPPER
	RET

// func addBoxesVector(bounds *Bounds, boxes *Box, indices *Indices, lanes Lanes)
TEXT ·addBoxesVector(SB), NOSPLIT, $0-32
	MOVQ    bounds+0(FP), DX
	MOVQ    boxes+8(FP), SI
	MOVQ    indices+16(FP), DI
	MOVQ    lanes+24(FP), CX
	VMOVUPS Bounds_low(DX), X3
	VMOVUPS Bounds_high(DX), X4

loop:
	FIRST_BOX
	VMOVUPS   (AX), X0
	VPERMILPS LAST_THREE, 8(AX), X1
	VSUBPS    X1, X0, X2
	VADDPS    X1, X0, X0
	VMINPS    X3, X2, X3       // In this order they ignore a NaN.
	VMAXPS    X4, X0, X4
	LEAQ      -1(CX), BX
	ANDQ      BX, CX
	JNZ       loop

	VMOVUPS X3, Bounds_low(DX)
	VMOVUPS X4, Bounds_high(DX)
	RET

// BEGIN_PLACING sets X13 to all bits but the signs, and X14 to zero.
#define BEGIN_PLACING \
	VPCMPEQD X13, X13, X13 \
	VPSRLD   $1, X13, X13  \
	VXORPS   X14, X14, X14

// PLACE puts the shape at BX, under the matrix at AX, into the box at DI. It leaves the first three columns in X0 to X2,
// the centre in X4 and the half size in X5. Nothing uses their fourth elements.
#define PLACE \
	VMOVUPS      (AX), X0               \
	VMOVUPS      12(AX), X1             \
	VMOVUPS      24(AX), X2             \
	VPERMILPS    LAST_THREE, 32(AX), X3 \
	VBROADCASTSS (BX), X4               \
	VBROADCASTSS 4(BX), X5              \
	VBROADCASTSS 8(BX), X6              \
	VMULPS       X0, X4, X4             \
	VMULPS       X1, X5, X5             \
	VMULPS       X2, X6, X6             \
	VADDPS       X5, X4, X4             \
	VADDPS       X6, X4, X4             \
	VADDPS       X3, X4, X4             \
	VBROADCASTSS 12(BX), X5             \
	VBROADCASTSS 16(BX), X6             \
	VBROADCASTSS 20(BX), X7             \
	VBROADCASTSS Shape_Margin(BX), X8   \
	VANDPS       X13, X0, X9            \
	VANDPS       X13, X1, X10           \
	VANDPS       X13, X2, X11           \
	VMULPS       X9, X5, X5             \
	VMULPS       X10, X6, X6            \
	VMULPS       X11, X7, X7            \
	VADDPS       X6, X5, X5             \
	VADDPS       X7, X5, X5             \
	VADDPS       X8, X5, X5             \
	VMOVUPS      X4, (DI)               \
	VMOVLPS      X5, 12(DI)             \
	VEXTRACTPS   $2, X5, 20(DI)

// IS_MIRRORED follows PLACE. It clears the zero flag if the shape ends up inside out, and clobbers AX.
// The determinant is the first column's dot product with the cross product of the others, which comes out as z, x, y.
#define IS_MIRRORED \
	VPERMILPS YZX, X1, X6            \
	VPERMILPS YZX, X2, X7            \
	VMULPS    X7, X1, X1             \
	VMULPS    X6, X2, X2             \
	VSUBPS    X2, X1, X6             \
	VPERMILPS YZX, X6, X6            \
	VMULPS    X0, X6, X6             \
	VMOVSHDUP X6, X1                 \
	VMOVHLPS  X6, X6, X2             \
	VADDSS    X1, X6, X6             \
	VADDSS    X2, X6, X6             \
	VCMPSS    $1, X14, X6, X6        \
	VMOVD     X6, AX                 \
	XORB      Shape_Mirrored(BX), AX \
	TESTB     $1, AX

// HAS_ESCAPED follows PLACE. It clears the zero flag unless the box is within the fence at DX, and clobbers AX.
#define HAS_ESCAPED \
	VSUBPS    (DX), X4, X4          \
	VANDPS    X13, X4, X4           \
	VADDPS    X5, X4, X4            \
	VPERMILPS LAST_THREE, 8(DX), X5 \
	VCMPPS    $6, X5, X4, X4        \
	VMOVMSKPS X4, AX                \
	TESTL     $7, AX

// func placeVector(s *Shape, box *Box, matrix *mgl32.Mat3x4, fence *Box) (mirrored, within bool)
TEXT ·placeVector(SB), NOSPLIT, $0-34
	MOVQ s+0(FP), BX
	MOVQ box+8(FP), DI
	MOVQ matrix+16(FP), AX
	MOVQ fence+24(FP), DX
	BEGIN_PLACING
	PLACE
	IS_MIRRORED
	SETNE mirrored+32(FP)
	HAS_ESCAPED
	SETEQ within+33(FP)
	RET

// func placeAllVector(p *Placer, indices *int32, n int) (mirrored, escaped Lanes)
TEXT ·placeAllVector(SB), NOSPLIT, $0-40
	MOVQ p+0(FP), R15
	MOVQ indices+8(FP), SI
	MOVQ Placer_Boxes(R15), R10
	MOVQ Placer_Matrices(R15), R11
	MOVQ Placer_ShapeOf(R15), R12
	MOVQ Placer_Slots(R15), R13
	XORL R8, R8
	XORL R9, R9
	XORL CX, CX // the lane
	BEGIN_PLACING

loop:
	MOVL       (SI)(CX*4), DI
	MOVQ       (R11)(DI*8), AX
	PREFETCHT0 3072(AX)       // The matrices are mostly in a row, and this is one for the next call.
	MOVL       (R12)(DI*4), BX
	IMUL3Q     $Shape__size, BX, BX
	ADDQ       Placer_Shapes(R15), BX
	MOVL       (R13)(DI*4), DX
	SHRL       $6, DX
	IMUL3Q     $Box__size, DX, DX
	ADDQ       Placer_Fences(R15), DX
	LEAQ       (DI)(DI*2), DI
	LEAQ       (R10)(DI*8), DI
	PREFETCHT0 1536(DI)

	PLACE
	IS_MIRRORED
	JNZ mirrored

fence:
	HAS_ESCAPED
	JNZ escaped

next:
	INCQ CX
	CMPQ CX, n+16(FP)
	JLT  loop
	MOVQ R8, mirrored+24(FP)
	MOVQ R9, escaped+32(FP)
	RET

mirrored:
	BTSQ CX, R8
	JMP  fence

escaped:
	BTSQ CX, R9
	JMP  next

// func gatherVector(to unsafe.Pointer, stride uintptr, from **mgl32.Mat3x4, indices *int32, lanes Lanes) (changed Lanes)
TEXT ·gatherVector(SB), NOSPLIT, $0-48
	MOVQ to+0(FP), R9
	MOVQ stride+8(FP), R10
	MOVQ from+16(FP), R11
	MOVQ indices+24(FP), R12
	MOVQ lanes+32(FP), CX
	XORL R8, R8

loop:
	TZCNTQ CX, DX
	MOVL   (R12)(DX*4), AX
	MOVQ   (R11)(AX*8), SI
	TESTQ  SI, SI
	JZ     next
	MOVQ   DX, DI
	IMULQ  R10, DI
	ADDQ   R9, DI

	// Waiting for memory would take most of the time.
	PREFETCHT0 2048(DI)
	PREFETCHT0 2080(DI)
	PREFETCHT0 3072(SI)

	VMOVDQU   (SI), Y0
	VMOVDQU   16(SI), Y1
	VPXOR     (DI), Y0, Y2
	VPXOR     16(DI), Y1, Y3
	VPOR      Y3, Y2, Y2
	VPTEST    Y2, Y2
	JZ        next
	VMOVDQU   Y0, (DI)
	VMOVDQU   Y1, 16(DI)
	BTSQ      DX, R8

next:
	LEAQ -1(CX), AX
	ANDQ AX, CX
	JNZ  loop

	MOVQ R8, changed+40(FP)
	VZEROUPPER
	RET
