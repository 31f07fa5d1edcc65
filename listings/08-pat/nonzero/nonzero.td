include "toy08.td"

// Add a Pat here.
