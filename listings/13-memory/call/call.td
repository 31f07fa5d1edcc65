include "toy13.td"
