include "toy15.td"
include "extension.td"
