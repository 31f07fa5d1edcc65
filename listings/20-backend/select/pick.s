	.file	"pick.c"
	.text
	.globl	pick                            # -- Begin function pick
	.p2align	2
	.type	pick,@function
pick:                                   # @pick
# %bb.0:
	blt	x10, x11, .LBB0_2
# %bb.1:
	addi	x12, x13, 0
.LBB0_2:
	addi	x10, x12, 0
	ret
.Lfunc_end0:
	.size	pick, .Lfunc_end0-pick
                                        # -- End function
	.ident	"Debian clang version 19.1.7 (3~deb12u1)"
	.section	".note.GNU-stack","",@progbits
