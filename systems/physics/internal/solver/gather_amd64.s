#include "go_asm.h"
#include "textflag.h"

// Bodies 0 to 3 go in the low half of a register, and 4 to 7 in the high half. SI has the motions.

// OFFSETS puts the eight bodies' byte offsets in registers. A motion has 64 bytes.
#define OFFSET(lane, r) \
	MOVL (4*lane)(DX), r \
	SHLQ $6, r

#define OFFSETS \
	OFFSET(0, AX)  \
	OFFSET(1, BX)  \
	OFFSET(2, CX)  \
	OFFSET(3, R8)  \
	OFFSET(4, R9)  \
	OFFSET(5, R10) \
	OFFSET(6, R11) \
	OFFSET(7, R12)

#define LOAD(field, low, high, x, y) \
	VMOVUPS     field(SI)(low*1), x \
	VINSERTF128 $1, field(SI)(high*1), y, y

// GATHER transposes a field of the eight motions into the wideVec at an offset from DI.
#define GATHER(field, to) \
	LOAD(field, AX, R9, X0, Y0)  \
	LOAD(field, BX, R10, X1, Y1) \
	LOAD(field, CX, R11, X2, Y2) \
	LOAD(field, R8, R12, X3, Y3) \
	VUNPCKLPS Y1, Y0, Y4         \
	VUNPCKHPS Y1, Y0, Y5         \
	VUNPCKLPS Y3, Y2, Y6         \
	VUNPCKHPS Y3, Y2, Y7         \
	VUNPCKLPD Y6, Y4, Y0         \
	VUNPCKHPD Y6, Y4, Y1         \
	VUNPCKLPD Y7, Y5, Y2         \
	VMOVUPS   Y0, (to+0)(DI)     \
	VMOVUPS   Y1, (to+32)(DI)    \
	VMOVUPS   Y2, (to+64)(DI)

// func gather(into *wideMotion, motions *motion, indices *[Lanes]int32, withDeltas bool)
TEXT ·gather(SB), NOSPLIT, $0-25
	MOVQ into+0(FP), DI
	MOVQ motions+8(FP), SI
	MOVQ indices+16(FP), DX
	OFFSETS
	GATHER(motion_velocity, wideMotion_velocity)
	GATHER(motion_spin, wideMotion_spin)
	CMPB withDeltas+24(FP), $0
	JEQ  done
	GATHER(motion_deltaPosition, wideMotion_deltaPosition)
	GATHER(motion_deltaRotation, wideMotion_deltaRotation)

done:
	VZEROUPPER
	RET

// SPLIT transposes the wideVec at an offset from DI back into four registers. The padding gets a copy of z.
#define SPLIT(from, a, b, c, d) \
	VMOVUPS   (from+0)(DI), a      \
	VMOVUPS   (from+64)(DI), c     \
	VUNPCKLPS (from+32)(DI), a, Y8 \
	VUNPCKHPS (from+32)(DI), a, Y9 \
	VSHUFPS   $0x04, c, Y8, a      \
	VSHUFPS   $0x5E, c, Y8, b      \
	VSHUFPS   $0xFE, c, Y9, d      \
	VSHUFPS   $0xA4, c, Y9, c

// Each of these skips its two stores for the immovable body.
#define STORE_LOW(r, v, w) \
	TESTQ   r, r                       \
	JEQ     3(PC)                      \
	VMOVUPS v, motion_velocity(SI)(r*1) \
	VMOVUPS w, motion_spin(SI)(r*1)

#define STORE_HIGH(r, v, w) \
	TESTQ        r, r                           \
	JEQ          3(PC)                          \
	VEXTRACTF128 $1, v, motion_velocity(SI)(r*1) \
	VEXTRACTF128 $1, w, motion_spin(SI)(r*1)

// func scatter(from *wideMotion, motions *motion, indices *[Lanes]int32)
TEXT ·scatter(SB), NOSPLIT, $0-24
	MOVQ from+0(FP), DI
	MOVQ motions+8(FP), SI
	MOVQ indices+16(FP), DX
	OFFSETS
	SPLIT(wideMotion_velocity, Y0, Y1, Y2, Y3)
	SPLIT(wideMotion_spin, Y4, Y5, Y6, Y7)
	STORE_LOW(AX, X0, X4)
	STORE_LOW(BX, X1, X5)
	STORE_LOW(CX, X2, X6)
	STORE_LOW(R8, X3, X7)
	STORE_HIGH(R9, Y0, Y4)
	STORE_HIGH(R10, Y1, Y5)
	STORE_HIGH(R11, Y2, Y6)
	STORE_HIGH(R12, Y3, Y7)
	VZEROUPPER
	RET
