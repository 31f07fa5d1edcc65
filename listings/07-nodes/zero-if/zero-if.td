include "toy07.td"

// Declare the node, and define CZERO.
