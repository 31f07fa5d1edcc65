include "Target/Target.td"
