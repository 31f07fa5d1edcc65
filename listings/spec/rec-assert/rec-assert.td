class Inst<int size> {
  assert !le(size, 8), "an instruction has at most 8 bytes";
}
def LONG : Inst<12>;
