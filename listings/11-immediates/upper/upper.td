include "toy11.td"

// Your leaf and pattern go here.
