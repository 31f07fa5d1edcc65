include "toy01.td"

def Answer {
  dag Tree = (mul (sub GPR:$a, GPR:$b), 3);
}
