include "toy-pairs.td"

def : Pat<(i32 (trunc Pair:$d)), (EXTRACT_SUBREG Pair:$d, lo)>;

def : Pat<(i64 (anyext GPR:$a)), (INSERT_SUBREG (i64 (IMPLICIT_DEF)), GPR:$a, lo)>;

def : Pat<(i64 (sext GPR:$a)),
          (REG_SEQUENCE Pair, GPR:$a, lo, (SRAI GPR:$a, 31), hi)>;
