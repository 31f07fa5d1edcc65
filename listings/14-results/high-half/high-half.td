include "toy-pairs.td"

def : Pat<(i32 (trunc Pair:$d)), (EXTRACT_SUBREG Pair:$d, lo)>;

// Your pattern goes here.
