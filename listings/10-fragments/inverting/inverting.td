include "toy10.td"
