include "toy06.td"

// Define NEG here.
