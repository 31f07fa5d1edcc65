	.file	"set_bits.c"
	.text
	.globl	set_bits                        # -- Begin function set_bits
	.p2align	2
	.type	set_bits,@function
set_bits:                               # @set_bits
# %bb.0:
	lw	x5, 0(x10)
	addi	x4, x0, 1
.LBB0_1:                                # %atomicrmw.start
                                        # =>This Inner Loop Header: Depth=1
	or	x6, x5, x11
	cas	x3, x10, x5, x6
	xor	x5, x3, x5
	sltiu	x6, x5, 1
	addi	x5, x3, 0
	bne	x6, x4, .LBB0_1
	j	.LBB0_2
.LBB0_2:                                # %atomicrmw.end
	addi	x10, x3, 0
	ret
.Lfunc_end0:
	.size	set_bits, .Lfunc_end0-set_bits
                                        # -- End function
	.ident	"Debian clang version 19.1.7 (3~deb12u1)"
	.section	".note.GNU-stack","",@progbits
