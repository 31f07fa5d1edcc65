include "toy01.td"

// Define ADD3 here.
