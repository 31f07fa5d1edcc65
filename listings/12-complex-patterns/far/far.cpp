// The function goes here, as a member of ToyDAGToDAGISel.
