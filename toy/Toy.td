// Toy as a whole backend: the machine of chapter 15, and the rest that C needs.
// ANCHOR: whole
include "toy15.td"

def : Processor<"generic", NoItineraries, [FeatureDiv]>;

include "ToyCalls.td"
include "ToyFloat.td"
include "ToyAtomics.td"
// ANCHOR_END: whole
