include "toy01.td"

def Answer {
  dag Tree = (sub GPR:$a, (mul GPR:$b, 3));
}
