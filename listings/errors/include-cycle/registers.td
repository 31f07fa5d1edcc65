include "include-cycle.td"

def X0;
