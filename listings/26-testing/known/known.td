include "toy15.td"
include "extra.td"
