class Sized {
  int Bytes = ?;
  int Bits = !mul(Bytes, 8);
}

def Word : Sized;
