include "toy15.td"
