include "toy01.td"
