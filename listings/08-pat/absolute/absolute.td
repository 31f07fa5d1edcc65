include "toy08.td"

// Add a Pat for (abs GPR:$a) here.
