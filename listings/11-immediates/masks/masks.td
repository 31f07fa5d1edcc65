include "toy11.td"

// Add leaves, transforms and Pats here.
