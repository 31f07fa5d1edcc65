include "mini.td"

def spaced : ComplexPattern<iPTR, 3, "selectSpaced", [], [SDNPWantParent]>;
