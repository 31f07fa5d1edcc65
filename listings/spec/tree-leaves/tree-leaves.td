include "toy01.td"

def : Pat<(add (xor i32:$a, 0b101), (sub:$difference i32:$a, true)),
          (ADD $a, $difference)>;
