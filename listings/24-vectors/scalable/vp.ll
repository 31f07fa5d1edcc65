define <vscale x 2 x i32> @some(<vscale x 2 x i32> %a, <vscale x 2 x i32> %b,
                                <vscale x 2 x i1> %m, i32 %n) {
  %r = call <vscale x 2 x i32> @llvm.vp.add.nxv2i32(
         <vscale x 2 x i32> %a, <vscale x 2 x i32> %b, <vscale x 2 x i1> %m, i32 %n)
  ret <vscale x 2 x i32> %r
}
