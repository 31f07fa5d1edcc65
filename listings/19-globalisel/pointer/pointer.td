include "toy19.td"
