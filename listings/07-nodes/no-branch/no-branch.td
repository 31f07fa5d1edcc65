include "toy06.td"
