#include "go_asm.h"
#include "textflag.h"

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
	VPERMILPS $0xF9, 8(AX), X1 // A load from the half size itself would pass the box's end.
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

// The orders in which VPERMILPS takes a vector's elements.
#define YZX $0xC9
#define ZXY $0xD2

// func placeVector(placements *Placement, n int) (mirrored, notFinite Lanes)
TEXT ·placeVector(SB), NOSPLIT, $0-32
	MOVQ     placements+0(FP), SI
	MOVQ     n+8(FP), R10
	VPCMPEQD X13, X13, X13
	VPSRLD   $1, X13, X13         // all but the signs
	VXORPS   X14, X14, X14
	XORL     R8, R8
	XORL     R9, R9
	XORL     CX, CX               // the lane

loop:
	MOVQ Placement_Shape(SI), BX
	MOVQ Placement_Matrix(SI), AX
	MOVQ Placement_MatrixCopy(SI), DX
	MOVQ Placement_Box(SI), DI

	// X0 to X3 get the columns, each with a fourth element that nothing uses.
	VMOVUPS   (AX), X0
	VMOVUPS   12(AX), X1
	VMOVUPS   24(AX), X2
	VMOVUPS   32(AX), X3
	VMOVUPS   16(AX), X4
	VMOVUPS   X0, (DX)
	VMOVUPS   X4, 16(DX)
	VMOVUPS   X3, 32(DX)
	VPERMILPS $0xF9, X3, X3

	VBROADCASTSS (BX), X4
	VBROADCASTSS 4(BX), X5
	VBROADCASTSS 8(BX), X6
	VMULPS       X0, X4, X4
	VMULPS       X1, X5, X5
	VMULPS       X2, X6, X6
	VADDPS       X5, X4, X4
	VADDPS       X6, X4, X4
	VADDPS       X3, X4, X4 // centre

	VBROADCASTSS 12(BX), X5
	VBROADCASTSS 16(BX), X6
	VBROADCASTSS 20(BX), X7
	VBROADCASTSS Shape_Margin(BX), X8
	VANDPS       X13, X0, X9
	VANDPS       X13, X1, X10
	VANDPS       X13, X2, X11
	VMULPS       X9, X5, X5
	VMULPS       X10, X6, X6
	VMULPS       X11, X7, X7
	VADDPS       X6, X5, X5
	VADDPS       X7, X5, X5
	VADDPS       X8, X5, X5 // half size

	VMOVUPS    X4, (DI)
	VMOVLPS    X5, 12(DI)
	VEXTRACTPS $2, X5, 20(DI)

	// The determinant is the first column's dot product with the cross product of the others.
	VPERMILPS YZX, X1, X6
	VPERMILPS ZXY, X2, X7
	VPERMILPS ZXY, X1, X1
	VPERMILPS YZX, X2, X2
	VMULPS    X7, X6, X6
	VMULPS    X2, X1, X1
	VSUBPS    X1, X6, X6
	VMULPS    X0, X6, X6
	VMOVSHDUP X6, X1
	VMOVHLPS  X6, X6, X2
	VADDSS    X1, X6, X6
	VADDSS    X2, X6, X6
	VUCOMISS  X6, X14
	SETHI     AX
	CMPB      AX, Shape_Mirrored(BX)
	JEQ       finite
	BTSQ      CX, R8

finite:
	VADDPS    X5, X4, X4
	VSUBPS    X4, X4, X4
	VCMPPS    $3, X4, X4, X4 // is a NaN
	VMOVMSKPS X4, AX
	TESTL     $7, AX
	JZ        next
	BTSQ      CX, R9

next:
	ADDQ $Placement__size, SI
	INCQ CX
	CMPQ CX, R10
	JLT  loop

	MOVQ R8, mirrored+16(FP)
	MOVQ R9, notFinite+24(FP)
	RET
