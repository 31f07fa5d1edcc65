define <16 x i8> @alone(ptr %p) {
  %b = load i8, ptr %p
  %v = insertelement <16 x i8> poison, i8 %b, i32 0
  %s = shufflevector <16 x i8> %v, <16 x i8> poison, <16 x i32> zeroinitializer
  ret <16 x i8> %s
}

define <16 x i8> @shared(ptr %p, ptr %q) {
  %b = load i8, ptr %p
  store i8 %b, ptr %q
  %v = insertelement <16 x i8> poison, i8 %b, i32 0
  %s = shufflevector <16 x i8> %v, <16 x i8> poison, <16 x i32> zeroinitializer
  ret <16 x i8> %s
}
