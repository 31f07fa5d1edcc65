include "toy15.td"

// Your patterns go here.
