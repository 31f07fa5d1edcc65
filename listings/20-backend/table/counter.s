	.file	"counter.c"
	.text
	.globl	counter                         # -- Begin function counter
	.p2align	2
	.type	counter,@function
counter:                                # @counter
# %bb.0:
	lui	x3, %hi(count)
	addi	x10, x3, %lo(count)
	ret
.Lfunc_end0:
	.size	counter, .Lfunc_end0-counter
                                        # -- End function
	.type	count,@object                   # @count
	.bss
	.globl	count
	.p2align	2, 0x0
count:
	.long	0                               # 0x0
	.size	count, 4

	.ident	"Debian clang version 19.1.7 (3~deb12u1)"
	.section	".note.GNU-stack","",@progbits
