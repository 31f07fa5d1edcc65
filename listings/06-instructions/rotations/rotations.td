include "toy06.td"

// Define ROR1 to ROR31 here.
