include "toy07.td"

// Define BCLR here.
