define ptr @element(ptr %p, i32 %i) {
entry:
  %at = getelementptr i32, ptr %p, i32 %i
  ret ptr %at
}
