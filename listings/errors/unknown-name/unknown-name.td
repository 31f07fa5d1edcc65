include "toy-base.td"

def addr : ComplexPattern<i32, 2, "selectAddr", [], [SDNPWantParent]>;
