include "toy-pairs.td"

def : Pat<(i32 (trunc Pair:$d)), (EXTRACT_SUBREG Pair:$d, lo)>;

def : Pat<(i32 (trunc (srl Pair:$d, (i32 imm)))), (EXTRACT_SUBREG Pair:$d, hi)>;
