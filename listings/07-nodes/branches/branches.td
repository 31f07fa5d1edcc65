include "toy07.td"
