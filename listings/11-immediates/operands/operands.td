include "toy11.td"
