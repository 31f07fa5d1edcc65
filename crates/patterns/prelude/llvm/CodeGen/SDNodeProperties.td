// What a pattern needs to know about a node, apart from its types.

class SDNodeProperty;

// Algebra. Each lets one written pattern stand for several.
def SDNPCommutative : SDNodeProperty; // the first two operands may change places
def SDNPAssociative : SDNodeProperty; // (a op b) op c is a op (b op c)

// Edges that the node has in the DAG but that a pattern does not write.
def SDNPHasChain  : SDNodeProperty; // a chain comes in first, and one goes out
def SDNPInGlue    : SDNodeProperty; // glue comes in last
def SDNPOptInGlue : SDNodeProperty; // glue may come in last
def SDNPOutGlue   : SDNodeProperty; // glue goes out last
def SDNPVariadic  : SDNodeProperty; // further operands follow, and pass to the instruction

// Effects, from which an instruction's flags are inferred.
def SDNPMayLoad    : SDNodeProperty;
def SDNPMayStore   : SDNodeProperty;
def SDNPSideEffect : SDNodeProperty;
def SDNPMemOperand : SDNodeProperty; // the node describes the memory that it touches

// What nodes, fragments and intrinsics have in common. It is the type to give a template
// argument that should accept any of the three.
class SDPatternOperator {
  list<SDNodeProperty> Properties = [];
}
