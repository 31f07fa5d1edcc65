include "toy06.td"

// Define SHADD here.
