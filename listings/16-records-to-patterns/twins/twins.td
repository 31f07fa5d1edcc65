include "toy06.td"

def : Pat<(sub i32:$x, i32:$y), (SUB $x, $y)>;
