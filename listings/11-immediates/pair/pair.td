include "toy11.td"

// Your leaf, transform and pattern go here.
