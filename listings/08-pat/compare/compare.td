include "toy08.td"
