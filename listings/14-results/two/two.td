include "toy14.td"
