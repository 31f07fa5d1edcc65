	.file	"dot.c"
	.text
	.globl	dot                             # -- Begin function dot
	.p2align	2
	.type	dot,@function
dot:                                    # @dot
# %bb.0:
	mul	x3, x11, x10
	madd	x10, x13, x12, x3
	ret
.Lfunc_end0:
	.size	dot, .Lfunc_end0-dot
                                        # -- End function
	.globl	main                            # -- Begin function main
	.p2align	2
	.type	main,@function
main:                                   # @main
# %bb.0:
	addi	x2, x2, -16
	sw	x1, 12(x2)
	addi	x10, x0, 2
	addi	x11, x0, 3
	addi	x12, x0, 4
	addi	x13, x0, 9
	call	dot
	lui	x3, %hi(.L.str)
	addi	x3, x3, %lo(.L.str)
	sw	x3, 0(x2)
	sw	x10, 4(x2)
	call	printf
	addi	x10, x0, 0
	lw	x1, 12(x2)
	addi	x2, x2, 16
	ret
.Lfunc_end1:
	.size	main, .Lfunc_end1-main
                                        # -- End function
	.type	.L.str,@object                  # @.str
	.section	.rodata.str1.1,"aMS",@progbits,1
.L.str:
	.asciz	"%d\n"
	.size	.L.str, 4

	.ident	"Debian clang version 19.1.7 (3~deb12u1)"
	.section	".note.GNU-stack","",@progbits
