	.file	"clamp.c"
	.text
	.globl	clamp                           # -- Begin function clamp
	.p2align	2
	.type	clamp,@function
clamp:                                  # @clamp
# %bb.0:
	blt	x11, x10, .LBB0_2
# %bb.1:
	addi	x10, x11, 0
.LBB0_2:
	blt	x10, x12, .LBB0_4
# %bb.3:
	addi	x10, x12, 0
.LBB0_4:
	ret
.Lfunc_end0:
	.size	clamp, .Lfunc_end0-clamp
                                        # -- End function
	.ident	"Debian clang version 19.1.7 (3~deb12u1)"
	.section	".note.GNU-stack","",@progbits
