	.file	"table.c"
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
	.globl	calculate                       # -- Begin function calculate
	.p2align	2
	.type	calculate,@function
calculate:                              # @calculate
# %bb.0:
# %bb.1:
	lui	x3, %hi(.LJTI1_0)
	addi	x3, x3, %lo(.LJTI1_0)
	sh2add	x3, x10, x3
	lw	x3, 0(x3)
	jr	x3
.LBB1_2:
	add	x10, x12, x11
	j	.LBB1_6
.LBB1_4:
	mul	x10, x12, x11
	j	.LBB1_6
.LBB1_5:
	xor	x10, x12, x11
	j	.LBB1_6
.LBB1_3:
	sub	x10, x11, x12
	j	.LBB1_6
.LBB1_6:
	ret
.Lfunc_end1:
	.size	calculate, .Lfunc_end1-calculate
	.section	.rodata,"a",@progbits
	.p2align	2, 0x0
.LJTI1_0:
	.long	.LBB1_2
	.long	.LBB1_3
	.long	.LBB1_4
	.long	.LBB1_5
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
