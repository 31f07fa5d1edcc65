include "toy01.td"

// Define DIVU here.
