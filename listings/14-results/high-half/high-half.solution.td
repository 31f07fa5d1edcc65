include "toy-pairs.td"

def : Pat<(i32 (trunc Pair:$d)), (EXTRACT_SUBREG Pair:$d, lo)>;

def : Pat<(i32 (trunc (srl Pair:$d, (i32 32)))), (EXTRACT_SUBREG Pair:$d, hi)>;
