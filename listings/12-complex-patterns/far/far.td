include "toy12.td"

// Your complex pattern, and the patterns that use it, go here.
