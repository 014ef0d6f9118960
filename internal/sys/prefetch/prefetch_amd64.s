#include "go_asm.h"
#include "textflag.h"

// func chains(heads *[2 * Block]unsafe.Pointer, offset uintptr)
TEXT ·chains(SB), NOSPLIT, $0-16
	MOVQ heads+0(FP), SI
	MOVQ offset+8(FP), DX
	LEAQ (8*const_Block)(SI), DI

loop:
	// Each value is fetched at both ends of its hot part, which may straddle two cache lines.

	// The far block's first values.
	MOVQ       (8*const_Block)(SI), AX
	PREFETCHT0 (AX)
	PREFETCHT0 47(AX)

	// The near block's second values. A nil, which would cost a walk of the page tables, is replaced by an address that is at hand.
	MOVQ       (SI), AX
	MOVQ       (AX), BX
	TESTQ      BX, BX
	CMOVQEQ    AX, BX
	PREFETCHT0 (BX)(DX*1)
	PREFETCHT0 11(BX)(DX*1)

	ADDQ $8, SI
	CMPQ SI, DI
	JB   loop
	RET

// func span(start unsafe.Pointer, bytes uintptr)
TEXT ·span(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), SI
	MOVQ bytes+8(FP), DI
	ADDQ SI, DI
	ANDQ $-64, SI

line:
	PREFETCHT0 (SI)
	ADDQ       $64, SI
	CMPQ       SI, DI
	JB         line
	RET
