include "toy12.td"
