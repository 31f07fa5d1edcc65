	.file	"twice.c"
	.text
	.globl	twice                           # -- Begin function twice
	.p2align	2
	.type	twice,@function
twice:                                  # @twice
# %bb.0:
	addi	x2, x2, -16
	sw	x1, 12(x2)
	sw	x8, 8(x2)
	addi	x8, x10, 0
	call	scale
	add	x10, x10, x8
	lw	x8, 8(x2)
	lw	x1, 12(x2)
	addi	x2, x2, 16
	ret
.Lfunc_end0:
	.size	twice, .Lfunc_end0-twice
                                        # -- End function
	.ident	"Debian clang version 19.1.7 (3~deb12u1)"
	.section	".note.GNU-stack","",@progbits
