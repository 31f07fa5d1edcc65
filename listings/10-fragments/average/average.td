include "toy10.td"

// Replace null_frag with a fragment of your own.
def AVG : ALU<null_frag>;
