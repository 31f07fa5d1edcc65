include "toy-base.td"

def : Pattern<(trap), []>;
