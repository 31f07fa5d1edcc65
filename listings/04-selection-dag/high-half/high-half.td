include "toy01.td"

// Define MULH here.
