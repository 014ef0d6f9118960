#include "go_asm.h"
#include "textflag.h"

// AXIS narrows the distances of entering, in Y0, and of leaving, in Y1, by one axis's slabs.
// A tie keeps what they had, so that -0 never takes the place of 0.
#define AXIS(offset) \
	MOVL         (slabs_nearSide+offset)(SI), AX     \
	SHLL         $5, AX                              \
	VMOVUPS      (DI)(AX*1), Y2                      \
	XORL         $32, AX                             \
	VMOVUPS      (DI)(AX*1), Y3                      \
	VBROADCASTSS (slabs_front+offset)(SI), Y4        \
	VSUBPS       Y4, Y2, Y2                          \
	VBROADCASTSS (slabs_back+offset)(SI), Y4         \
	VSUBPS       Y4, Y3, Y3                          \
	VBROADCASTSS (slabs_inverseSpeed+offset)(SI), Y4 \
	VMULPS       Y4, Y2, Y2                          \
	VMULPS       Y4, Y3, Y3                          \
	VMAXPS       Y0, Y2, Y0                          \
	VMINPS       Y1, Y3, Y1

// func reachVector(s *slabs, n *meshNode, distances *[nodeWidth]float32) uint32
TEXT ·reachVector(SB), NOSPLIT, $0-28
	MOVQ         s+0(FP), SI
	MOVQ         n+8(FP), DI
	MOVQ         distances+16(FP), DX
	VXORPS       Y0, Y0, Y0
	VBROADCASTSS slabs_furthest(SI), Y1
	AXIS(0)
	AXIS(4)
	AXIS(8)
	VMOVUPS   Y0, (DX)
	VCMPPS    $0x12, Y1, Y0, Y0
	VMOVMSKPS Y0, AX
	MOVL      AX, ret+24(FP)
	VZEROUPPER
	RET
